// Runs one bot on each build of the plugin, prints what happened, and must then exit by itself.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import * as esm from '@mobwise/mineflayer';
import { createBot } from 'mineflayer';

const cjs = createRequire(import.meta.url)('@mobwise/mineflayer');
let workers = 0;
process.on('worker', () => workers++);

async function join(options, { navigator }) {
  const bot = createBot(options);
  bot.loadPlugin(navigator);
  await once(bot, 'spawn');
  return bot;
}

async function travelAndQuit(bot, { Goals }) {
  const { reason } = await bot.navigator.goto(Goals.near(bot.entity.position.offset(5, 0, 0), 1));
  await Promise.all([once(bot, 'end'), bot.quit()]);
  return reason;
}

const options = JSON.parse(process.argv[2]);
const first = await join(options[0], cjs);
await first.navigator.plan(first.entity.position);
const workersForOne = workers;
const second = await join(options[1], esm);
const reasons = [await travelAndQuit(first, esm), await travelAndQuit(second, cjs)];
const workersForTwo = workers;
// The pool has closed by now, so this bot needs a new one.
reasons.push(await travelAndQuit(await join(options[2], esm), esm));
console.log(JSON.stringify({ reasons, workersForOne, workersForTwo }));
