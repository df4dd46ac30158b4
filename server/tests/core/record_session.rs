//! For `scripts/cross-check`: writes the tape of a fight in a game, and prints the hashes of its replay on this machine.

mod recording;
mod tape;

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let mut paths = std::env::args_os().skip(1).map(std::path::PathBuf::from);
    let (game, out) = paths.next().zip(paths.next()).context("Usage: record_session GAME TAPE")?;
    let tape = recording::record(hitframe_bake::load(&game, &Default::default())?, 30, 1);
    std::fs::write(out, postcard::to_stdvec(&tape)?)?;
    print!("{}", tape::replay(&tape));
    Ok(())
}
