//! The join address.

use std::fmt;
use std::str::FromStr;

/// The SHA-256 of a certificate's DER bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub [u8; 32]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// `hitframe://HOST:PORT#SHA256`: where a server is, and how to know that it is that server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A name or an IP address, with no brackets.
    pub host: String,
    /// The UDP port.
    pub port: u16,
    /// The one certificate to accept. Left out: any that the system's roots vouch for under `host`.
    pub digest: Option<Digest>,
}

/// Why text is not an [`Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; a join address looks like hitframe://HOST:PORT#SHA256, as `hitframe serve` prints it")]
pub struct AddressError(&'static str);

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let text = match text.split_once("://") {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("hitframe") => rest,
            Some(_) => return Err(AddressError("the scheme is not hitframe://")),
            None => text,
        };
        let (place, digest) = text.split_once('#').map_or((text, None), |(place, digest)| (place, Some(digest)));
        let digest = digest.map(|digest| hex::FromHex::from_hex(digest).map(Digest)).transpose();
        let digest = digest.map_err(|_| AddressError("the part after # is not 64 hex digits"))?;
        let (host, port) = place.trim_end_matches('/').rsplit_once(':').ok_or(AddressError("the port is missing"))?;
        let port =
            port.parse().ok().filter(|&port| port != 0).ok_or(AddressError("the port is not from 1 to 65535"))?;
        let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(host) => host,
            None if host.contains(':') => return Err(AddressError("an IPv6 host needs [brackets]")),
            None => host,
        };
        if host.is_empty() {
            return Err(AddressError("the host is missing"));
        }
        Ok(Self { host: host.to_owned(), port, digest })
    }
}

impl Address {
    /// `HOST:PORT`.
    pub fn place(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hitframe://{}", self.place())?;
        self.digest.map_or(Ok(()), |digest| write!(f, "#{digest}"))
    }
}
