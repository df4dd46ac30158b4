//! `test`.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use hitframe_bake::{Problem, Problems};
use serde::Serialize;
use serde_json::json;

use super::Outcome;
use super::output::{Output, counted};
use crate::Rulebook;
use crate::scenario::{self, Failure, Games};

#[derive(Debug, Args)]
pub struct Arguments {
    /// Scenario files, or games, which stand for all in their tests folder
    #[arg(required = true, value_name = "SCENARIO|GAME")]
    paths: Vec<PathBuf>,
    /// Print one line of JSON for each tick, and nothing else, on stdout
    #[arg(long)]
    trace: bool,
}

#[derive(Debug, Default, Serialize)]
struct ScenarioResult {
    scenario: String,
    ok: bool,
    expectations: usize,
    failures: Vec<Failure>,
    /// Why it could not run.
    problems: Vec<Problem>,
}

pub fn run(arguments: Arguments, rules: &Rulebook, output: Output) -> Result<Outcome> {
    let files = arguments.paths.iter().map(|path| scenario::find(path)).collect::<Result<Vec<_>, _>>();
    let files = files.map_err(Problems::from)?.concat();
    let mut stdout = BufWriter::new(io::stdout());
    let stdout_is_taken = arguments.trace || output.json;
    let mut text: Box<dyn Write> = if stdout_is_taken { Box::new(io::stderr()) } else { Box::new(io::stdout()) };

    let (mut games, mut results) = (Games::default(), Vec::new());
    for file in &files {
        let result = run_one(&mut games, file, rules, arguments.trace.then_some(&mut stdout as &mut dyn Write))?;
        stdout.flush()?;
        if result.problems.is_empty() { write!(text, "{result}") } else { write!(io::stderr(), "{result}") }?;
        results.push(result);
    }
    let passed = results.iter().filter(|result| result.ok).count();
    let failed = results.len() - passed;
    writeln!(text, "{passed} passed, {failed} failed")?;
    if output.json && !arguments.trace {
        output.report(&json!({ "ok": failed == 0, "passed": passed, "failed": failed, "scenarios": results }), "")?;
    }
    Ok(results.iter().map(ScenarioResult::outcome).max().unwrap_or(Outcome::Done))
}

fn run_one(
    games: &mut Games,
    file: &Path,
    rules: &Rulebook,
    trace: Option<&mut dyn Write>,
) -> io::Result<ScenarioResult> {
    let blank = ScenarioResult { scenario: file.display().to_string(), ..ScenarioResult::default() };
    match games.read(file) {
        Err(Problems(problems)) => Ok(ScenarioResult { problems, ..blank }),
        Ok(scenario) => {
            let failures = scenario.run(rules.clone(), trace)?;
            Ok(ScenarioResult {
                ok: failures.is_empty(),
                expectations: scenario.expectation_count(),
                failures,
                ..blank
            })
        }
    }
}

impl ScenarioResult {
    fn outcome(&self) -> Outcome {
        match (self.ok, self.problems.is_empty()) {
            (true, _) => Outcome::Done,
            (false, true) => Outcome::CheckFailed,
            (false, false) => Outcome::BadInput,
        }
    }
}

impl fmt::Display for ScenarioResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, .. } = self;
        match self.outcome() {
            Outcome::Done => writeln!(f, "ok    {scenario} ({})", counted(self.expectations, "expectation")),
            Outcome::CheckFailed => writeln!(f, "FAIL  {scenario}"),
            Outcome::BadInput => writeln!(f, "ERROR {scenario}"),
        }?;
        self.problems.iter().try_for_each(|problem| writeln!(f, "  {problem}"))?;
        for Failure { line, expected, found, verdicts, dropped_orders } in &self.failures {
            writeln!(f, "  {scenario}:{line}\n    expected  {expected}\n    found     {found}")?;
            if verdicts.is_empty() {
                writeln!(f, "    verdicts  none")?;
            }
            for (heading, lines) in [("verdicts", verdicts), ("dropped", dropped_orders)] {
                for (index, line) in lines.iter().enumerate() {
                    writeln!(f, "    {:8}  {line}", if index == 0 { heading } else { "" })?;
                }
            }
        }
        Ok(())
    }
}
