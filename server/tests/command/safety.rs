//! Certificates, the debug key, and clients that break the rules.

use hitframe_client::quic::{Network, explain};
use hitframe_client::{Client, Error, Link, Login};
use hitframe_shared::wire::{ALPN, ClientMessage, client_message};
use hitframe_shared::{Address, Digest};
use prost::Message;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};

use crate::network::{MONSTERS, player};
use crate::user::{Hosted, User, eventually};

/// Writes `bytes` on a new connection's stream, and returns why the server closed it.
fn closed_after(server: &Hosted, alpn: &[u8], bytes: Vec<u8>) -> String {
    let network = Network::new(&server.address, alpn, Link::default()).unwrap();
    let (dialling, (done, reason)) = (network.dial(), crossbeam_channel::bounded(1));
    network.spawn(async move {
        let connection = dialling.await.unwrap();
        let (mut send, _receive) = connection.open_bi().await.unwrap();
        let _ = send.write_all(&bytes).await;
        done.send(explain(&connection.closed().await)).unwrap();
    });
    eventually("the server closes the connection", || reason.try_recv().ok())
}

fn login() -> Vec<u8> {
    ClientMessage::from(client_message::Body::Login(Login::default())).encode_length_delimited_to_vec()
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let ran = User::new().run(&["serve", "--headless", "--ticks", "1"]);
    assert!(ran.stdout.starts_with("hitframe://127.0.0.1:") && ran.stderr.is_empty(), "{ran:?}");
}

#[test]
fn the_certificate_outlasts_a_restart_and_the_secrets_are_private() {
    let user = User::new();
    assert_eq!(user.serve().address.digest, user.serve().address.digest);
    assert_ne!(user.serve().address.digest, User::new().serve().address.digest);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let files: Vec<_> = user.path("home").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(
            files.iter().map(|file| file.metadata().unwrap().permissions().mode() & 0o777).collect::<Vec<_>>(),
            [0o600; 2]
        );
        std::fs::set_permissions(&files[0], PermissionsExt::from_mode(0o644)).unwrap();
        user.run(&["serve", "--headless", "--listen", "127.0.0.1:0"])
            .assert_refused("other users can get at this secret");
    }
}

#[test]
fn a_client_refuses_a_certificate_that_the_address_does_not_name() {
    let user = User::new();
    let server = user.serve();
    for (digest, words) in [(Some(Digest([7; 32])), "does not match the digest"), (None, "needs the #digest")] {
        let refused = Client::connect(&Address { digest, ..server.address.clone() }, Login::default()).unwrap_err();
        assert!(matches!(&refused, Error::Connect { cause, .. } if cause.contains(words)), "{refused}");
    }
    assert_eq!(user.ctl(&server, &["status"])["clients"], 0);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_digest_a_client_goes_by_the_systems_roots_and_the_hosts_name() {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(rcgen::DnType::CommonName, "Test roots");
    let (authority, key) =
        (CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap(), KeyPair::generate().unwrap());
    let mut user = User::new();
    user.write(
        "cert.pem",
        CertificateParams::new(["localhost".into()]).unwrap().signed_by(&key, &authority).unwrap().pem(),
    );
    user.write("key.pem", key.serialize_pem());
    user.write("roots.pem", authority.pem());
    let server = user.host(&["serve", "--headless", "--cert", "cert.pem", "--cert-key", "key.pem"]);
    let [by_name, by_number] =
        ["localhost", "127.0.0.1"].map(|host| format!("hitframe://{host}:{}", server.address.port));

    user.run(&["bots", &by_name, "--seconds", "0"]).assert_refused("UnknownIssuer");
    user.environment.push(("SSL_CERT_FILE", "roots.pem".into()));
    assert_eq!(user.run(&["bots", &by_name, "--seconds", "0", "--count", "1", "--json"]).json()["connected"], 1);
    assert_eq!(user.run(&["ctl", &by_name, "status"]).code, 0);
    user.run(&["bots", &by_number, "--seconds", "0"]).assert_refused("not valid for name");
}

#[test]
fn only_the_servers_own_key_controls_it() {
    let (owner, stranger) = (User::new(), User::new());
    let server = owner.serve();
    // The stranger has a key too, for its own certificate. That one must stay at home.
    let _own_server = stranger.serve();
    stranger.run(&["ctl", &server.text, "pause"]).assert_refused("no debug key for that server");
    stranger.run(&["ctl", &server.address.place(), "pause"]).assert_refused("does not match the digest");
    stranger.write("guess.key", "00".repeat(32));
    stranger.run(&["ctl", &server.text, "pause", "--key-file", "guess.key"]).assert_refused("the debug key is wrong");
    assert_eq!(closed_after(&server, b"hitframe-debug/1", login()), "the debug key is wrong");
    assert_eq!(owner.run(&["ctl", &server.address.place(), "status", "--json"]).json()["paused"], false);

    let key = owner.path(&format!("home/{}.key", server.address.digest.unwrap()));
    assert_eq!(
        stranger.run(&["ctl", &server.text, "pause", "--json", "--key-file", key.to_str().unwrap()]).json()["paused"],
        true
    );
}

#[test]
fn a_client_that_breaks_the_protocol_is_told_why_and_nobody_else_notices() {
    let user = User::new();
    let server = user.serve();
    let mut bystander = player(&server, "bystander");
    let before = bystander.draw().unwrap();
    let gigabyte = vec![0x80, 0x80, 0x80, 0x80, 0x04];
    for (bytes, cause) in [
        (gigabyte.clone(), "longer than the limit of 4096 bytes"),
        (vec![0xff; 64], "longer than the limit"),
        ([login(), gigabyte, vec![0; 1 << 20]].concat(), "longer than the limit"),
        ([login(), vec![2, 0xff, 0xff]].concat(), "not a ClientMessage"),
        (vec![2, 0x12, 0], "must be a ClientMessage that holds a Login"),
        (vec![9], "no login came within 15 seconds"),
    ] {
        let reason = closed_after(&server, ALPN, bytes);
        assert!(reason.contains(cause), "{reason}");
    }
    let picture = eventually("the others have gone", || {
        bystander.draw().ok().filter(|picture| picture.actors.len() == before.actors.len())
    });
    let [before, after] = [&before, &picture].map(|picture| picture.actor(picture.me).unwrap());
    assert_eq!((after.pose, after.hp), (before.pose, 120));
    assert_eq!(user.ctl(&server, &["status"])["actors"], 1 + MONSTERS);
}

#[test]
fn a_refused_login_reaches_the_client_with_its_reason() {
    let user = User::new();
    let refused =
        Client::connect(&user.serve().address, Login { role: "dragon".into(), ..Login::default() }).unwrap_err();
    assert!(matches!(&refused, Error::Refused(reason) if reason.contains("no role \"dragon\"")), "{refused}");
}
