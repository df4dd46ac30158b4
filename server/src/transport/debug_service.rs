//! The server's end of a connection from `view` or `ctl`.

use std::convert::Infallible;
use std::sync::Arc;

use anyhow::Result;
use hitframe_shared::limits::MAX_CLIENT_MESSAGE_BYTES;
use quinn::{RecvStream, SendStream};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};

use super::Switchboard;
use super::debug_protocol::{RELEASE, Reply, Request, receive, send};
use crate::driver::{DebugRequest, Delivery};

/// Frames that wait for a slow link. Later ones are lost, and the viewer counts them.
const WAITING_REPLIES: usize = 8;

/// Checks the key, serves requests, and returns why it ended.
pub async fn serve(hello: &[u8], (writer, reader): (SendStream, RecvStream), switchboard: &Switchboard) -> String {
    match hello.split_at_checked(switchboard.debug_key.0.len()) {
        Some((key, release)) if switchboard.debug_key.matches(key) && release == RELEASE.as_bytes() => {}
        Some((key, _)) if switchboard.debug_key.matches(key) => {
            return format!("the server is Hitframe {RELEASE}; use that release to watch or control it");
        }
        _ => return "the debug key is wrong".into(),
    }
    let (replies, waiting) = mpsc::channel(WAITING_REPLIES);
    let Err(ended) = tokio::select! {
        ended = take_requests(reader, replies, switchboard) => ended,
        ended = write_replies(writer, waiting) => ended,
    };
    ended.to_string()
}

async fn take_requests(
    mut reader: RecvStream,
    replies: mpsc::Sender<Reply>,
    switchboard: &Switchboard,
) -> Result<Infallible> {
    loop {
        let (answer, status) = oneshot::channel();
        match receive(&mut reader, MAX_CLIENT_MESSAGE_BYTES).await? {
            Request::Status(control) => {
                switchboard.ask_driver(DebugRequest::Status(control, answer)).await;
                replies.send(Reply::Status(status.await?)).await?;
            }
            Request::Control(control) => switchboard.ask_driver(DebugRequest::Status(Some(control), answer)).await,
            Request::Watch => {
                let replies = replies.clone();
                let watcher = move |frame| match replies.try_send(Reply::Frame(frame)) {
                    Ok(()) => Delivery::Taken,
                    Err(TrySendError::Full(_)) => Delivery::NoRoom,
                    Err(TrySendError::Closed(_)) => Delivery::Gone,
                };
                switchboard.ask_driver(DebugRequest::Watch(Box::new(watcher))).await;
            }
        }
    }
}

async fn write_replies(mut writer: SendStream, mut waiting: mpsc::Receiver<Reply>) -> Result<Infallible> {
    let mut pack_sent = None;
    while let Some(reply) = waiting.recv().await {
        if let Reply::Frame(frame) = &reply
            && !pack_sent.replace(frame.pack.clone()).is_some_and(|sent| Arc::ptr_eq(&sent, &frame.pack))
        {
            // A large game takes long enough to encode that the players on this thread would feel it.
            let pack = frame.pack.clone();
            send(&mut writer, &Reply::Pack(tokio::task::spawn_blocking(move || pack.to_bytes()).await?)).await?;
        }
        send(&mut writer, &reply).await?;
    }
    anyhow::bail!("the viewer has gone")
}
