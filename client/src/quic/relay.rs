//! Plays a [`Link`] on real UDP packets, beneath QUIC, by relaying them through loopback.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use tokio::net::UdpSocket;
use tokio::time::{Instant, sleep_until};

use super::bind;
use crate::Link;

/// Like a router's queue: past this, packets are dropped.
const MOST_IN_FLIGHT: usize = 65_536;

/// Relays between `client` and `server`, from a socket at `local`, until the runtime ends. Returns where the client sends.
pub(super) fn start(link: Link, client: SocketAddr, local: SocketAddr, server: SocketAddr) -> io::Result<SocketAddr> {
    let connected = |local, peer| {
        let socket = bind(local)?;
        socket.connect(peer)?;
        UdpSocket::from_std(socket).map(Arc::new)
    };
    let (near, far) = (connected((Ipv4Addr::LOCALHOST, 0).into(), client)?, connected(local, server)?);
    tokio::spawn(carry(link, link.seed, near.clone(), far.clone()));
    tokio::spawn(carry(link, !link.seed, far, near.clone()));
    near.local_addr()
}

async fn carry(link: Link, seed: u64, from: Arc<UdpSocket>, to: Arc<UdpSocket>) {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut in_flight = BTreeMap::<(Instant, u64), Vec<u8>>::new();
    let (mut buffer, mut count) = ([0; 2_048], 0);
    loop {
        let due = in_flight.first_key_value().map(|(&(due, _), _)| due);
        tokio::select! {
            // An error here or below is the echo of a packet that nobody received, which is just more loss.
            received = from.recv(&mut buffer) => {
                if let (Ok(length), Some(delay)) = (received, link.delay(&mut random))
                    && in_flight.len() < MOST_IN_FLIGHT
                {
                    count += 1;
                    in_flight.insert((Instant::now() + delay, count), buffer[..length].to_vec());
                }
            }
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                while let Some(packet) = in_flight.first_entry().filter(|packet| packet.key().0 <= Instant::now()) {
                    let _ = to.send(&packet.remove()).await;
                }
            }
        }
    }
}
