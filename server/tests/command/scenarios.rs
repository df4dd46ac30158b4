//! `test`.

use serde_json::{Value, json};

use crate::user::{ARENA, Ran, User};

/// Lines 1 to 15. `a` slashes `b` for 20 in tick 14.
fn slash(user: &User, more: &str, flags: &[&str]) -> Ran {
    let actors = "[[actor]]\nname = 'a'\nat = [0, 0, 0]\n[[actor]]\nname = 'b'\nat = [0, 0, 1.5]\nyaw = 180";
    let order = "[[order]]\ntick = 1\nactor = 'a'\ndo = 'skill'\nskill = 'slash'";
    user.write("duel.toml", format!("game = '{ARENA}'\nticks = 20\n{actors}\n{order}\n\n{more}"));
    user.run(&[&["test", "duel.toml"], flags].concat())
}

#[test]
fn the_arenas_own_scenarios_pass() {
    let report = User::new().run(&["test", ARENA, "--json"]).json();
    assert!(report["failed"] == 0 && report["passed"].as_u64().unwrap() >= 50, "{report}");
}

#[test]
fn a_trace_is_one_object_for_each_tick_and_nothing_else_even_when_it_fails() {
    let ran = slash(&User::new(), "[[expect]]\ntick = 20\nactor = 'b'\nhp = 1", &["--trace"]);
    let ticks: Vec<Value> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((ran.code, ticks.len(), &ticks[13]["tick"]), (1, 20, &json!(14)));
    let (b, verdict) = (&ticks[13]["actors"][1], &ticks[13]["verdicts"][0]);
    assert_eq!(
        (&b["name"], &b["pos"], &b["state"], &b["hp"]),
        (&json!("b"), &json!([0.0, 0.0, 1.5]), &json!("stunned"), &json!(100))
    );
    assert_eq!(
        ["attacker", "target", "skill", "verdict"].map(|key| verdict[key].as_str().unwrap()),
        ["a", "b", "slash", "hit"]
    );
    assert!(ticks[12]["hash"] != ticks[13]["hash"] && ran.stderr.contains("hp 100"));
}

#[test]
fn a_hit_on_an_actor_with_lag_is_held_and_the_trace_and_the_report_say_so() {
    let more = "[[actor]]\nname = 'c'\nat = [0.7, 0, 1.3]\nlag_ms = 50\n\
        [[expect]]\nverdict = 'dodged'\n[rules]\ndefence_grace_ms = 150";
    let ran = slash(&User::new(), more, &["--trace"]);
    let ticks = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let verdicts = ticks.flat_map(|tick| tick["verdicts"].as_array().unwrap().clone());
    let held: Vec<_> = verdicts.map(|verdict| json!([verdict["target"], verdict["held_ticks"]])).collect();
    assert_eq!(held, [json!(["b", null]), json!(["c", 4])]);
    assert!(ran.stderr.contains("hit, damage 20, held 4 ticks"), "{}", ran.stderr);
}

#[test]
fn a_failure_shows_what_was_expected_what_happened_and_what_was_around_it() {
    let more = "[[expect]]\ntick = 14\nactor = 'b'\nhp = 120\n\
        [[expect]]\ntick = 14\nattacker = 'a'\ntarget = 'b'\nverdict = 'dodged'\n\
        [[expect]]\nverdict = 'hit'\ncount = 0\n\
        [[order]]\ntick = 15\nactor = 'b'\ndo = 'skill'\nskill = 'roll'\n\
        [rules]\ninput_buffer_ms = 0";
    let ran = slash(&User::new(), more, &[]);
    assert_eq!(ran.code, 1);
    for part in [
        "duel.toml:16\n    expected  \"b\" to have hp 120 after tick 14\n    found     hp 100",
        "verdicts  tick 14: \"a\" on \"b\", frame 14 of slash: hit, damage 20",
        "expected  the verdict dodged from \"a\" on \"b\" in tick 14",
        "found     it was given once",
        "dropped   tick 15: the order to \"b\" on line 28: the actor is stunned",
        "0 passed, 1 failed",
    ] {
        assert!(ran.stdout.contains(part), "no {part:?} in\n{}", ran.stdout);
    }
}

#[test]
fn a_mistake_in_a_scenario_is_placed_and_never_passes_in_silence() {
    let user = User::new();
    for (more, cause) in [
        ("[[expect]]\ntick = 5\nactor = 'b'\nhealth = 1", "duel.toml:19: unknown field `health`"),
        ("[[expect]]\ntick = 21\nactor = 'b'\nhp = 1", "duel.toml:17: tick 21 is not in the scenario"),
        ("[[expect]]\ntick = 5\nactor = 'b'", "duel.toml:16: an expectation is either"),
        ("[[expect]]\ntick = 5\nactor = 'b'\npos = [0, 0, nan]", "`pos` must be"),
        ("[[expect]]\ntick = 5\nactor = 'b'\nyaw = 0\nwithin = nan", "`within`"),
        (
            "[[order]]\ntick = 2\nactor = 'b'\ndo = 'skill'\nskill = 'slsh'",
            "duel.toml:20: there is no skill \"slsh\"; did you mean `slash`?",
        ),
        ("[[order]]\ntick = 0\nactor = 'b'\ndo = 'stop'", "tick 0 is not in the scenario"),
        ("[[order]]\ntick = 2\nactor = 'c'\ndo = 'stop'", "there is no actor \"c\""),
        ("[[order]]\ntick = 2\nactor = 'b'\ndo = 'run'\ndirection = inf", "`direction` must be a finite"),
        ("[[actor]]\nname = 'a'", "duel.toml:16: two actors are named"),
        ("[rules]\ntick_rat = 30", "tick_rate"),
    ] {
        slash(&user, more, &[]).assert_refused(cause);
    }
    user.write("empty/game.toml", "");
    user.run(&["test", "empty"]).assert_refused("no scenario");
    user.run(&["test", "nowhere.toml"]).assert_refused("nowhere.toml");
}
