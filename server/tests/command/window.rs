//! The real window, on an X server of its own, driven by real key presses.

use std::process::{Command, Stdio};

use hitframe::{DebugLink, Home};
use hitframe_shared::State;
use hitframe_shared::frame::{ActorView, Frame};

use crate::user::{Hosted, Process, User, eventually};

struct Desktop {
    user: User,
    display: String,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        // With -displayfd, Xvfb picks a free display and prints its number once it is ready.
        let arguments = ["-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"];
        let started = Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(started.expect("Xvfb is installed"));
        let (display, mut user) = (format!(":{}", server.first_line().trim()), User::new());
        user.environment.push(("DISPLAY", display.clone()));
        Self { user, display, _server: server }
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        Command::new(program).args(arguments).env("DISPLAY", &self.display).output().expect("it is installed").stdout
    }

    fn focus_window(&self, title: &str) {
        let window = eventually("a window with that title opens", || {
            let found = String::from_utf8(self.tool("xdotool", &["search", "--onlyvisible", "--name", title])).unwrap();
            found.lines().next().map(str::to_owned)
        });
        self.tool("xdotool", &["windowfocus", "--sync", &window]);
    }

    fn press(&self, key: &str) {
        self.tool("xdotool", &["key", key]);
    }

    /// How many colours the screen shows. A blank or flat window has only a few.
    fn colours(&self) -> usize {
        let dump = self.tool("xwd", &["-root", "-silent"]);
        let pixels = dump.rchunks_exact(4).take(1600 * 900);
        pixels.collect::<std::collections::BTreeSet<_>>().len()
    }

    fn pauses_steps_and_resumes(&self, server: &Hosted) {
        let status = || self.user.ctl(server, &["status"]);
        self.focus_window("^Hitframe");
        eventually("the scene is drawn", || (self.colours() > 1_000).then_some(()));
        self.press("space");
        let tick = eventually("Space pauses", || Some(status()).filter(|status| status["paused"] == true))["tick"]
            .as_u64()
            .unwrap();
        for steps in 1..=2 {
            self.press("period");
            let stepped = eventually("the full stop steps", || {
                Some(status()).filter(|status| status["tick"] != tick + steps - 1)
            });
            assert_eq!((&stepped["tick"], &stepped["paused"]), (&(tick + steps).into(), &true.into()));
        }
        self.press("space");
        eventually("Space resumes", || status()["tick"].as_u64().filter(|&now| now > tick + 10));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter; scripts/check runs it"]
fn the_demo_opens_a_window_that_pauses_and_steps_the_server() {
    let desktop = Desktop::new();
    let demo = desktop.user.host(&[]);
    eventually("the demo's clients are in", || (desktop.user.ctl(&demo, &["status"])["clients"] == 4).then_some(()));
    desktop.pauses_steps_and_resumes(&demo);
    assert_eq!(desktop.user.ctl(&demo, &["status"])["clients"], 4);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter; scripts/check runs it"]
fn view_does_the_same_to_a_headless_server() {
    let desktop = Desktop::new();
    let server = desktop.user.host(&["serve", "--headless", "--bots", "8"]);
    let _viewer = desktop.user.spawn(&["view", &server.text]);
    desktop.pauses_steps_and_resumes(&server);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter; scripts/check runs it"]
fn play_obeys_keys_and_mouse_and_reports_what_it_drew_to_the_viewer_beside_it() {
    let desktop = Desktop::new();
    let server = desktop.user.host(&["play", "--bots", "0", "--name", "Ada", "--latency", "60"]);
    let link = DebugLink::connect(&server.address, &Home(desktop.user.path("home")), None).unwrap();
    let tap = link.tap();
    let until = |what, holds: &dyn Fn(&Frame, &ActorView) -> bool| {
        let ada =
            |frame: &Frame| frame.actors.iter().find(|actor| &*actor.name == "Ada" && holds(frame, actor)).cloned();
        eventually(what, || tap.frames.try_iter().find_map(|frame| ada(&frame)))
    };
    let xdotool = |arguments: &str| desktop.tool("xdotool", &Vec::from_iter(arguments.split(' ')));
    desktop.focus_window("^Play Hitframe");
    let ada = until("her ghost shows", &|frame, ada| frame.pictures.iter().any(|picture| picture.client == ada.id));

    xdotool("mousemove 300 300 click 1 keydown w");
    until("W runs", &|_, now| now.state == State::Run);
    eventually("the mouse steers", || {
        xdotool("mousemove_relative 40 0");
        Some(until("she is there", &|_, _| true)).filter(|now| (now.pose.yaw - ada.pose.yaw).abs() > 0.3)
    });
    xdotool("keyup w mousedown 3");
    until("the right button blocks", &|_, now| now.skill.is_some_and(|skill| skill.blocking));
    xdotool("mouseup 3 mousedown 1");
    until("the left one slashes", &|frame, now| now.skill.is_some_and(|now| frame.pack[now.skill].name == "slash"));
    xdotool("mouseup 1");
    desktop.pauses_steps_and_resumes(&server);
}

#[test]
fn play_says_why_it_cannot_start() {
    let user = User::new();
    let server = user.serve();
    user.run(&["play", &server.text, "--role", "golem"]).assert_refused("no role \"golem\" for players");
    user.run(&["play", &server.text, "--bots", "3"]).assert_refused("cannot be used with");
    user.run(&["play", &server.text]).assert_refused("no display");
}

#[test]
#[ignore = "needs Xvfb and a graphics adapter; scripts/check runs it"]
fn the_window_closes_with_the_last_tick() {
    let ran = Desktop::new().user.host(&["--ticks", "60"]).process.finish();
    assert!(ran.code == 0 && !ran.stderr.contains("headless"), "{ran:?}");
}

#[test]
#[ignore = "needs Xvfb; scripts/check runs it"]
fn with_a_display_and_no_adapter_it_says_so_in_one_line_and_serves() {
    let mut desktop = Desktop::new();
    let no_drivers = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"]
        .map(|name| (name, "none.json".to_owned()));
    desktop.user.environment.extend(no_drivers);
    let ran = desktop.user.host(&["serve", "--ticks", "60"]).process.finish();
    assert!(ran.code == 0 && ran.stderr.lines().count() == 1 && ran.stderr.contains("serving headless"), "{ran:?}");
}

#[test]
#[ignore = "needs a graphics adapter; scripts/check runs it"]
fn a_screenshot_of_a_paused_server_needs_no_display() {
    let user = User::new();
    let server = user.host(&["serve", "--headless", "--bots", "8"]);
    user.ctl(&server, &["step", "30"]);
    let ran = user.run(&["view", &server.text, "--screenshot", "arena.png"]);
    let png = std::fs::read(user.path("arena.png")).unwrap_or_default();
    assert!(ran.code == 0 && png.starts_with(b"\x89PNG") && png.len() > 50_000, "{ran:?}");
}
