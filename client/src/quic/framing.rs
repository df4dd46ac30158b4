//! Messages on a stream: a varint length, then that many bytes.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

/// Why no message could be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Its length is past the limit. None of it has been read.
    #[error("a message is longer than the limit of {0} bytes")]
    TooLong(usize),
    /// The stream or the connection ended.
    #[error(transparent)]
    Ended(#[from] io::Error),
}

/// Reads one message of up to `limit` bytes. Memory is taken as the bytes come, and not on the word of the length.
pub async fn read_message(stream: &mut (impl AsyncRead + Unpin), limit: usize) -> Result<Vec<u8>, ReadError> {
    const LONGEST_VARINT: usize = 10;
    let mut prefix = vec![stream.read_u8().await?];
    while prefix[prefix.len() - 1] >= 0x80 && prefix.len() < LONGEST_VARINT {
        prefix.push(stream.read_u8().await?);
    }
    let length = prost::decode_length_delimiter(&*prefix).ok().filter(|&length| length <= limit);
    let length = length.ok_or(ReadError::TooLong(limit))?;
    let mut message = Vec::new();
    if stream.take(length as u64).read_to_end(&mut message).await? < length {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    Ok(message)
}

/// Writes one message.
pub async fn write_message(stream: &mut (impl AsyncWrite + Unpin), message: &[u8]) -> io::Result<()> {
    let mut prefix = Vec::new();
    prost::encode_length_delimiter(message.len(), &mut prefix).map_err(io::Error::other)?;
    stream.write_all(&prefix).await?;
    stream.write_all(message).await
}
