//! Plays a link on one connection's UDP packets, beneath QUIC, by relaying them through a socket of its own.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hitframe_shared::limits::IDLE_SECONDS;
use tokio::net::UdpSocket;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::bind;
use crate::{Link, LinkHandle, Pipe};

/// A live connection sends keep-alives, so one that is silent for this long is over.
const SILENCE: Duration = Duration::from_secs(2 * IDLE_SECONDS);
const PACKET_BYTES: usize = 2_048;

/// The means to move a running relay. Its methods need a tokio runtime.
#[derive(Debug)]
pub(super) struct Relay {
    local: SocketAddr,
    /// The socket that faces the server. At first it is also the one that faces the client.
    far: watch::Sender<Arc<UdpSocket>>,
}

impl Relay {
    /// Relays between `client` and `server` from a socket at `local`. Also returns where the client sends.
    pub fn start(
        link: LinkHandle,
        client: SocketAddr,
        local: SocketAddr,
        server: SocketAddr,
    ) -> io::Result<(Self, SocketAddr)> {
        let near = Arc::new(UdpSocket::from_std(bind(local)?)?);
        let entrance = SocketAddr::new(client.ip(), near.local_addr()?.port());
        let (far, moves) = watch::channel(near.clone());
        tokio::spawn(carry(link, client, server, near, moves));
        Ok((Self { local, far }, entrance))
    }

    /// Talks to the server from a new port, as a router does that has forgotten the old one.
    pub fn rebind(&self) -> io::Result<()> {
        self.far.send_replace(Arc::new(UdpSocket::from_std(bind(self.local)?)?));
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.far.is_closed()
    }
}

async fn carry(
    link: LinkHandle,
    client: SocketAddr,
    server: SocketAddr,
    near: Arc<UdpSocket>,
    mut moves: watch::Receiver<Arc<UdpSocket>>,
) {
    let (seeded, epoch) = (link.for_next_client(), Instant::now());
    let [mut up, mut down] = [seeded.seed, !seeded.seed].map(|seed| Pipe::new(Link { seed, ..seeded }));
    let (mut far, mut ends_at) = (near.clone(), SILENCE);
    while epoch.elapsed() < ends_at {
        let due = [up.next_due(), down.next_due()].into_iter().flatten().fold(ends_at, Duration::min);
        let (socket, received) = tokio::select! {
            biased;
            Ok(()) = moves.changed() => {
                far = moves.borrow().clone();
                continue;
            }
            received = receive(&near) => (&near, received),
            received = receive(&far) => (&far, received),
            () = sleep_until(epoch + due) => (&near, None),
        };
        let (now, current) = (epoch.elapsed(), link.get());
        (up.link, down.link) = (current, current);
        match received {
            Some((packet, from)) if is_same(from, client) => {
                ends_at = now + SILENCE;
                up.push(now, packet.len(), packet);
            }
            Some((packet, from)) if is_same(from, server) && Arc::ptr_eq(socket, &far) => {
                down.push(now, packet.len(), packet);
            }
            _ => {}
        }
        for (pipe, socket, to) in [(&mut up, &far, server), (&mut down, &near, client)] {
            while let Some((_, packet)) = pipe.pop(now) {
                let _ = socket.send_to(&packet, to).await;
            }
        }
    }
}

/// An error here, or in sending, is the echo of a packet that nobody received, which is just more loss.
async fn receive(socket: &UdpSocket) -> Option<(Vec<u8>, SocketAddr)> {
    let mut buffer = [0; PACKET_BYTES];
    socket.recv_from(&mut buffer).await.ok().map(|(length, from)| (buffer[..length].to_vec(), from))
}

/// IPv6 addresses also carry a flow label, which says nothing about who sent a packet.
fn is_same(a: SocketAddr, b: SocketAddr) -> bool {
    (a.ip(), a.port()) == (b.ip(), b.port())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn after_a_rebind_the_server_hears_a_new_port_and_the_old_one_is_dead() {
        let local = "127.0.0.1:0".parse().unwrap();
        let [client, server] = [(); 2].map(|()| UdpSocket::from_std(bind(local).unwrap()).unwrap());
        let link = LinkHandle::new(Link::default());
        let (relay, entrance) =
            Relay::start(link, client.local_addr().unwrap(), local, server.local_addr().unwrap()).unwrap();
        let knock = async || {
            client.send_to(b"knock", entrance).await.unwrap();
            receive(&server).await.unwrap().1
        };
        let old = knock().await;
        relay.rebind().unwrap();
        knock().await;
        let new = knock().await;
        assert_ne!(old, new);
        server.send_to(b"to the old", old).await.unwrap();
        server.send_to(b"to the new", new).await.unwrap();
        assert_eq!(receive(&client).await, Some((b"to the new".to_vec(), entrance)));
    }
}
