//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::Problem;

/// Decodes as a byte order mark says, else as `encoding`. `fix` is the advice for a file that is neither.
pub(crate) fn decode<'a>(
    file: &str,
    bytes: &'a [u8],
    encoding: &'static Encoding,
    fix: &str,
) -> Result<Cow<'a, str>, Problem> {
    let (text, used, malformed) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(Problem::new(file, format!("the file is binary, or UTF-16 with no byte order mark; {fix}")));
    }
    if malformed {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(Problem::new(file, format!("the text is not {}; {fix}", used.name())).at_row(line));
    }
    Ok(text)
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}
