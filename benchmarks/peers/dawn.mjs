// node dawn.mjs FOLDER SECONDS FILE...
//
// Times Dawn's createShaderModule, which parses, resolves, validates and checks uniformity. FOLDER
// is where the npm package `webgpu` is installed. For each file it prints `time NANOSECONDS`, the
// best of about SECONDS of runs, or `time nan` if Dawn refuses the shader.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [folder, seconds, ...files] = process.argv.slice(2);
const entry = createRequire(resolve(folder, 'package.json')).resolve('webgpu');
const dawn = await import(pathToFileURL(entry));
// The device dies if the instance is collected.
globalThis.instance = dawn.create(['backend=null']);
const adapter = await globalThis.instance.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });

let serial = 0;

function timeOnce(source) {
  // Dawn remembers modules by their text. The copy makes the string flat before the clock starts.
  const code = Buffer.from(`${source}\n// ${serial++}`).toString();
  const start = process.hrtime.bigint();
  device.createShaderModule({ code });
  return Number(process.hrtime.bigint() - start);
}

for (const file of files) {
  const source = readFileSync(file, 'utf8');
  const deadline = performance.now() + 1000 * seconds;
  device.pushErrorScope('validation');
  let best = Infinity;
  for (let runs = 0; runs < 3 || performance.now() < deadline; ++runs) {
    best = Math.min(best, timeOnce(source));
  }
  console.log('time', (await device.popErrorScope()) ? 'nan' : best);
}
// Dawn keeps the event loop alive.
process.stdout.write('', () => process.exit(0));
