//! The server's certificate and debug key, and the folder that keeps them.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow, ensure};
use hitframe_client::quic::digest_of;
use hitframe_shared::Digest;
use ring::rand::{SystemRandom, generate};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use subtle::ConstantTimeEq;

/// A certificate chain and its private key.
#[derive(Debug)]
pub struct Credentials {
    pub(crate) chain: Vec<CertificateDer<'static>>,
    pub(crate) key: PrivateKeyDer<'static>,
}

impl Credentials {
    /// Reads them from PEM files, which may be one file.
    pub fn from_files(chain_file: &Path, key_file: &Path) -> Result<Self> {
        let chain = CertificateDer::pem_file_iter(chain_file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let chain = chain.with_context(|| format!("{}: cannot read the certificate", chain_file.display()))?;
        ensure!(!chain.is_empty(), "{}: it holds no PEM certificate", chain_file.display());
        let key = PrivateKeyDer::from_pem_file(key_file);
        Ok(Self { chain, key: key.with_context(|| format!("{}: cannot read a PEM private key", key_file.display()))? })
    }

    /// The digest for the join address.
    pub fn digest(&self) -> Digest {
        digest_of(&self.chain[0])
    }
}

/// The secret that lets its holder watch and control a server.
#[derive(Clone)]
pub struct DebugKey(pub(crate) [u8; 32]);

impl DebugKey {
    /// Reads a key file.
    pub fn from_file(file: &Path) -> Result<Self> {
        let text =
            fs::read_to_string(file).with_context(|| format!("{}: cannot read the debug key", file.display()))?;
        let key = hex::FromHex::from_hex(text.trim());
        key.map(Self).map_err(|_| anyhow!("{}: not a debug key, which is 64 hex digits", file.display()))
    }

    pub(crate) fn matches(&self, offered: &[u8]) -> bool {
        self.0.ct_eq(offered).into()
    }
}

impl fmt::Debug for DebugKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DebugKey(hidden)")
    }
}

/// The folder with one user's self-signed certificate, and a debug key for each certificate that was served.
#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

impl Home {
    /// `HITFRAME_HOME`, or else `hitframe` in the user's local data folder.
    pub fn of_user() -> Result<Self> {
        let chosen = std::env::var_os("HITFRAME_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_local_dir()?.join("hitframe")));
        folder.map(Self).context("this user has no home folder for the certificate and key; set HITFRAME_HOME")
    }

    /// The self-signed certificate, which is made on first use and then kept.
    pub fn credentials(&self) -> Result<Credentials> {
        let file = self.certificate_file();
        self.create_once(&file, || {
            let made = rcgen::generate_simple_self_signed(["localhost".into(), "127.0.0.1".into(), "::1".into()])?;
            Ok(made.cert.pem() + &made.signing_key.serialize_pem())
        })?;
        Credentials::from_files(&file, &file).context("delete it to get a new certificate, and so a new join address")
    }

    /// The digest of the self-signed certificate, if there is one.
    pub fn own_digest(&self) -> Option<Digest> {
        CertificateDer::from_pem_file(self.certificate_file()).ok().map(|certificate| digest_of(&certificate))
    }

    /// The debug key for a certificate, which is made on first use and then kept.
    pub fn debug_key(&self, certificate: Digest) -> Result<DebugKey> {
        let file = self.key_file(certificate);
        self.create_once(&file, || {
            let key =
                generate::<[u8; 32]>(&SystemRandom::new()).map_err(|_| anyhow!("the system gives no randomness"))?;
            Ok(hex::encode(key.expose()) + "\n")
        })?;
        DebugKey::from_file(&file)
    }

    /// Where that key is. The digest in its name is what ties the key to its server.
    pub fn key_file(&self, certificate: Digest) -> PathBuf {
        self.0.join(format!("{certificate}.key"))
    }

    fn certificate_file(&self) -> PathBuf {
        self.0.join("certificate.pem")
    }

    /// The file is private from its first byte and appears whole. If two servers start together, one of them wins.
    fn create_once(&self, file: &Path, make: impl FnOnce() -> Result<String>) -> Result<()> {
        if file.exists() {
            return check_private(file);
        }
        let write = || -> Result<()> {
            let mut folder = fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
            folder.recursive(true).create(&self.0)?;
            let mut draft = tempfile::NamedTempFile::new_in(&self.0)?;
            draft.write_all(make()?.as_bytes())?;
            draft.as_file().sync_all()?;
            match draft.persist_noclobber(file) {
                Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => Err(failed.error.into()),
                _ => Ok(()),
            }
        };
        write().with_context(|| format!("cannot write {}; set HITFRAME_HOME to a folder of your own", file.display()))
    }
}

#[cfg(unix)]
fn check_private(file: &Path) -> Result<()> {
    let mode = std::os::unix::fs::PermissionsExt::mode(&fs::metadata(file)?.permissions());
    ensure!(mode & 0o077 == 0, "{}: other users can get at this secret; delete it, or `chmod 600` it", file.display());
    Ok(())
}

/// The user's local data folder is private by its access list.
#[cfg(not(unix))]
fn check_private(_file: &Path) -> Result<()> {
    Ok(())
}
