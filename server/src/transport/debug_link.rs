//! The end of a debug connection that `view` and `ctl` hold.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use crossbeam_channel::{Receiver, Sender, bounded};
use hitframe_client::Link;
use hitframe_client::quic::{Network, digest_of, explain, write_message};
use hitframe_shared::Address;
use hitframe_shared::frame::{Control, Frame, Status};
use hitframe_shared::limits::MAX_SERVER_MESSAGE_BYTES;
use hitframe_shared::pack::Pack;
use quinn::{Connection, RecvStream, SendStream};
use rustls::pki_types::CertificateDer;
use tokio::sync::mpsc;

use super::debug_protocol::{ALPN, RELEASE, Reply, Request, receive, send};
use super::send_when_room;
use crate::{DebugKey, Home, Standing, Tap};

const WAITING_CONTROLS: usize = 64;

/// A connection that may watch and control a server. Dropping it closes it.
#[derive(Debug)]
pub struct DebugLink {
    network: Network,
    connection: Connection,
    requests: mpsc::Sender<Request>,
    statuses: Receiver<Standing>,
    frames: Receiver<Arc<Frame>>,
}

impl DebugLink {
    /// Connects and shows the key: the one in `key_file`, else the one that `home` has for the server's certificate.
    /// The key leaves only once that certificate is verified.
    pub fn connect(address: &Address, home: &Home, key_file: Option<&Path>) -> Result<Self> {
        let is_local =
            address.host == "localhost" || address.host.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback());
        let digest = address.digest.or_else(|| home.own_digest().filter(|_| is_local));
        let network = Network::new(&Address { digest, ..address.clone() }, ALPN, Link::default())?;
        let (connection, (mut writer, reader)) = wait_for(&network, {
            let dialling = network.dial();
            async {
                let connection = dialling.await?;
                let streams = connection.open_bi().await?;
                Ok((connection, streams))
            }
        })?;
        let hello = [&key_for(&connection, home, key_file)?.0, RELEASE.as_bytes()].concat();

        let (requests, mut to_send) = mpsc::channel(WAITING_CONTROLS);
        let ((answers, statuses), (seen, frames)) = (bounded(1), bounded(Tap::FRAMES));
        network.spawn(async move { _ = read_replies(reader, answers, seen).await });
        network.spawn(async move { _ = write_requests(&mut writer, &hello, &mut to_send).await });
        let link = Self { network, connection, requests, statuses, frames };
        link.ask(None)?;
        Ok(link)
    }

    /// Applies `control`, if there is one, and returns the status once it has taken effect.
    pub fn ask(&self, control: Option<Control>) -> Result<Status> {
        self.ask_in_full(control).map(|standing| standing.status)
    }

    /// The same, with the problems of a reload that was refused.
    pub fn ask_in_full(&self, control: Option<Control>) -> Result<Standing> {
        let _ = self.requests.try_send(Request::Status(control));
        self.statuses.recv().map_err(|_| self.why_ended())
    }

    /// Starts the frames. They come for as long as this link lives.
    pub fn tap(&self) -> Tap {
        let _ = self.requests.try_send(Request::Watch);
        let ((controls, asked), requests) = (bounded(WAITING_CONTROLS), self.requests.clone());
        // It ends with the viewer's sender, or at the first control after the link has gone.
        std::thread::spawn(move || {
            asked.iter().try_for_each(|control| requests.blocking_send(Request::Control(control)))
        });
        Tap { frames: self.frames.clone(), controls }
    }

    /// Why no more answers come.
    pub fn why_ended(&self) -> anyhow::Error {
        let reason = self.connection.close_reason().map(|reason| explain(&reason));
        anyhow!(
            "{}: {}",
            self.network.address().place(),
            reason.as_deref().unwrap_or("the server's answer cannot be read")
        )
    }
}

fn wait_for<T: Send + 'static>(network: &Network, task: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    let (done, outcome) = bounded(1);
    network.spawn(async move { _ = done.send(task.await) });
    outcome.recv()?
}

fn key_for(connection: &Connection, home: &Home, key_file: Option<&Path>) -> Result<DebugKey> {
    if let Some(file) = key_file {
        return DebugKey::from_file(file);
    }
    let chain = connection.peer_identity().and_then(|identity| identity.downcast::<Vec<CertificateDer>>().ok());
    let file =
        home.key_file(chain.and_then(|chain| chain.first().map(digest_of)).context("the server has no certificate")?);
    ensure!(
        file.exists(),
        "this account has no debug key for that server; copy {} from its Hitframe folder into {}, or pass --key-file",
        file.file_name().unwrap_or_default().display(),
        home.0.display(),
    );
    DebugKey::from_file(&file)
}

async fn write_requests(writer: &mut SendStream, hello: &[u8], requests: &mut mpsc::Receiver<Request>) -> Result<()> {
    write_message(writer, hello).await?;
    while let Some(request) = requests.recv().await {
        send(writer, &request).await?;
    }
    Ok(())
}

async fn read_replies(mut reader: RecvStream, statuses: Sender<Standing>, frames: Sender<Arc<Frame>>) -> Result<()> {
    let mut pack = Arc::default();
    loop {
        match receive(&mut reader, MAX_SERVER_MESSAGE_BYTES).await? {
            Reply::Status(status) => statuses.try_send(status)?,
            Reply::Pack(bytes) => pack = Arc::new(Pack::from_bytes(&bytes)?),
            Reply::Frame(mut frame) => {
                Arc::make_mut(&mut frame).pack = Arc::clone(&pack);
                // Waiting here holds the stream back, so the server picks which frames to drop and never the last.
                send_when_room(&frames, frame).await;
            }
        }
    }
}
