//! An account of its own, with a scratch folder, that runs `hitframe`.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use hitframe::{Home, Pack, Rulebook, Server, Settings};
use hitframe_shared::Address;
use serde_json::Value;

pub const ARENA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/arena");

pub struct User {
    folder: tempfile::TempDir,
    pub environment: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.code == 2 && self.stderr.contains(cause), "expected exit 2 and {cause:?}: {self:?}");
    }
}

impl User {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), environment: Vec::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitframe"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "SSL_CERT_DIR"] {
            command.env_remove(name);
        }
        command.env("HITFRAME_HOME", self.path("home")).env("XDG_RUNTIME_DIR", self.folder.path());
        command.envs(self.environment.iter().cloned()).args(arguments).current_dir(self.folder.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn spawn(&self, arguments: &[&str]) -> Process {
        Process(self.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Starts a server on a free port.
    pub fn host(&self, arguments: &[&str]) -> Hosted {
        let mut process = self.spawn(&[arguments, &["--listen", "127.0.0.1:0"]].concat());
        let line = process.first_line();
        let address = line.parse().unwrap_or_else(|error| panic!("{error}: {:?}", process.finish()));
        Hosted { process, text: line.trim().to_owned(), address }
    }

    pub fn serve(&self) -> Hosted {
        self.host(&["serve", "--headless"])
    }

    /// Starts a server inside the test, as a game with its own rules does.
    pub fn embed(&self, pack: Pack, rules: Rulebook) -> Server {
        let home = Home(self.path("home"));
        let credentials = home.credentials().unwrap();
        let (listen, debug_key) = ("127.0.0.1:0".parse().unwrap(), home.debug_key(credentials.digest()).unwrap());
        let settings =
            Settings { listen, credentials, debug_key, rules, bots: 0, last_tick: None, stop_on_signal: false };
        Server::start(pack.into(), settings).unwrap()
    }

    #[track_caller]
    pub fn ctl(&self, server: &Hosted, action: &[&str]) -> Value {
        let ran = self.run(&[&["ctl", &server.text], action, &["--json"]].concat());
        assert_eq!(ran.code, 0, "{ran:?}");
        ran.json()
    }
}

/// Ended when dropped.
pub struct Process(pub Child);

impl Process {
    pub fn first_line(&mut self) -> String {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        line
    }

    /// Waits for it to exit by itself.
    pub fn finish(&mut self) -> Ran {
        let code = eventually("the process exits", || self.0.try_wait().unwrap()).code().unwrap();
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.0.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        self.0.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        Ran { code, stdout, stderr }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Hosted {
    pub process: Process,
    pub text: String,
    pub address: Address,
}

/// Asks until there is an answer. The limit only keeps a broken build from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}
