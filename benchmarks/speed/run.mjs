// Runs each section several times, and prints the median of every figure and of every ratio.
// docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { pinned } from './host.mjs';
import { median, round } from './measure.mjs';

const SECTION_LIMIT_MS = 600_000;

if (parseInt(process.versions.node) < 22) {
  console.error(`Colyseus 0.18 needs Node 22 or later, and this is ${process.version}. Put one first on PATH. From conda-forge:

  micromamba create -y -p ~/node22 -c conda-forge nodejs=22
  PATH=~/node22/bin:$PATH make bench
`);
  process.exit(1);
}

const { values } = parseArgs({
  options: {
    sections: { type: 'string', default: 'peers,capacity' },
    against: { type: 'string' },
    targets: { type: 'string', default: 'colyseus-storing,spoons-api,spoons-api-uncompressed,colyseus' },
    runs: { type: 'string', default: '3' },
    tables: { type: 'string', default: '250' },
    seconds: { type: 'string', default: '3' },
    json: { type: 'boolean', default: false },
  },
});
const options = { ...values, runs: Number(values.runs), tables: Number(values.tables), seconds: Number(values.seconds) };
if (!(Number.isInteger(options.tables) && options.tables >= 2 && options.seconds >= 1 && options.runs >= 1)) {
  throw new Error('--tables takes a whole number from 2, and --seconds and --runs a number from 1');
}

function print(figures, ratiosByRun) {
  const rows = {};
  const add = (column, prefix, values) => {
    for (const [name, value] of Object.entries(values)) {
      if (typeof value === 'object') add(column, `${name} `, value);
      else (rows[prefix + name] ??= {})[column] = value;
    }
  };
  for (const [column, values] of Object.entries(figures)) add(column, '', values);
  console.table(rows);
  for (const [name, ratio] of Object.entries(median(ratiosByRun))) {
    console.log(`${round(ratio, 2)}  ${name} (runs: ${ratiosByRun.map((run) => round(run[name], 2)).join(', ')})`);
  }
}

process.env.NODE_ENV = 'production'; // For the client libraries, which load next.
const report = {};
for (const name of options.against ? ['builds'] : options.sections.split(',')) {
  const section = await import(`./sections/${name}.mjs`);
  const runs = [];
  while (runs.length < options.runs) {
    console.error(`measuring ${name}, run ${runs.length + 1}${pinned ? '' : ' (not pinned to cores)'}`);
    const deadline = setTimeout(() => {
      throw new Error(`${name} did not finish in ${SECTION_LIMIT_MS / 1e3} s`);
    }, SECTION_LIMIT_MS);
    runs.push(await section.run(options));
    clearTimeout(deadline);
  }
  report[name] = { figures: median(runs), ratios: median(runs.map(section.ratios)), runs };
  if (!options.json) print(report[name].figures, runs.map(section.ratios));
}
if (options.json) console.log(JSON.stringify({ node: process.version, pinned, ...options, report }, null, 2));
process.stdout.write('', () => process.exit(0)); // Client libraries may leave timers behind.
