// Usage: node replay.mjs MODULE TAPE
// The module is given no imports, so this also shows that the core needs nothing from its host.
import { readFileSync } from "node:fs";

const [module, tape] = process.argv.slice(2).map((path) => readFileSync(path));
const { memory, buffer, replay } = (await WebAssembly.instantiate(module)).instance.exports;

function view(length) {
  // This can grow the memory, so it comes first.
  const start = buffer(length);
  return new Uint8Array(memory.buffer, start, length);
}

view(tape.length).set(tape);
process.stdout.write(view(replay()));
