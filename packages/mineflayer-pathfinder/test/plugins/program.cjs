// A bot author's program. It knows nothing of Mobwise, and runs where mineflayer-pathfinder is an alias for ours.
// Its one argument is the JSON of the errands: for each, how its bots connect and the places that it needs.
const assert = require('node:assert');
const { once } = require('node:events');
const { createBot } = require('mineflayer');
const collectBlock = require('mineflayer-collectblock');
const pvp = require('mineflayer-pvp');
const {
  BehaviorIdle,
  BehaviorMoveTo,
  BotStateMachine,
  NestedStateMachine,
  StateTransition,
} = require('mineflayer-statemachine');
const { Vec3 } = require('vec3');

const vector = ({ x, y, z }) => new Vec3(x, y, z);
const count = (bot, name) =>
  bot.inventory.items().reduce((sum, item) => sum + (item.name === name ? item.count : 0), 0);

async function until(bot, holds) {
  while (!holds()) await once(bot, 'physicsTick');
}

/** Goes somewhere by mineflayer-statemachine. */
async function moveByStates(bot, position) {
  const [move, idle] = [new BehaviorMoveTo(bot, { position }), new BehaviorIdle()];
  const arrival = new StateTransition({ parent: move, child: idle, shouldTransition: () => move.isFinished() });
  await once(new BotStateMachine(bot, new NestedStateMachine([arrival], move)), 'stateChanged');
  assert.strictEqual(String(bot.entity.position.floored()), String(position.floored()));
}

/**
 * Mines blocks by mineflayer-collectblock, and picks up an item for each. That plugin waits only half a second for a
 * drop, and fails on one that hangs in the air, so it is sent back for whatever a pause in the server makes it miss.
 */
async function mine(bot, cells, item) {
  while (count(bot, item) < cells.length) {
    const blocks = cells.map((cell) => bot.blockAt(cell)).filter(({ name }) => name !== 'air');
    const drops = Object.values(bot.entities).filter(({ name }) => name === 'item');
    await bot.collectBlock.collect([...blocks, ...drops]).catch((error) => assert.strictEqual(error.name, 'NoPath'));
    await once(bot, 'physicsTick');
  }
}

const ERRANDS = {
  async 'fell a tree'([bot], { trunk }) {
    const logs = [0, 1, 2, 3].map((up) => trunk.offset(0, up, 0));
    await mine(bot, logs, 'oak_log');
  },
  async 'fetch buried ore and come home'([bot], { ore, home }, { goals }) {
    await mine(bot, [ore], 'coal');
    await bot.pathfinder.goto(new goals.GoalBlock(home.x, home.y, home.z));
    assert.strictEqual(String(bot.entity.position.floored()), String(home.floored()));
  },
  'bridge a ravine': ([bot], { goal }) => moveByStates(bot, goal),
  'climb out of a hole': ([bot], { goal }) => moveByStates(bot, goal),
  async 'chase and hit a moving player'([bot, runner], { goal }, { goals, Movements }) {
    await until(bot, () => bot.entities[runner.entity.id]);
    runner.pathfinder.setMovements(Object.assign(new Movements(runner), { allowSprinting: false }));
    runner.pathfinder.setGoal(new goals.GoalXZ(goal.x, goal.z));
    await bot.pvp.attack(bot.entities[runner.entity.id]);
    await until(runner, () => runner.health < 20);
    assert(runner.pathfinder.isMoving(), 'the runner was hit only once it had stopped');
    const stopped = once(bot, 'path_stop');
    await Promise.all([bot.pvp.stop(), stopped]);
  },
};

async function join({ options, items }, { pathfinder }) {
  const bot = createBot({ ...options, hideErrors: true });
  bot.loadPlugins([pathfinder, collectBlock.plugin, pvp.plugin]);
  await once(bot, 'spawn');
  const seesErrand = () => [-12, 12].every((dx) => bot.blockAt(bot.entity.position.offset(dx, 0, 0)));
  await until(bot, () => bot.entity.onGround && bot.inventory.items().length === items && seesErrand());
  assert(bot.navigator, 'bot.pathfinder is not the alias');
  return bot;
}

async function main({ format, errands }) {
  const library = format === 'import' ? await import('mineflayer-pathfinder') : require('mineflayer-pathfinder');
  const run = async ([name, { bots, places }]) => {
    // One at a time: flying-squid shows a player to a bot that is still logging in before it has named that player,
    // and mineflayer then never sees it.
    const joined = [];
    for (const bot of bots) joined.push(await join(bot, library));
    const vectors = Object.fromEntries(Object.entries(places).map(([key, place]) => [key, vector(place)]));
    await ERRANDS[name](joined, vectors, library).catch((cause) =>
      assert.fail(new Error(`Could not ${name}`, { cause })),
    );
    console.log(`Done: ${name}`);
    for (const bot of joined) bot.quit();
  };
  await Promise.all(Object.entries(errands).map(run));
}

main(JSON.parse(process.argv[2])).then(() => process.exit());
