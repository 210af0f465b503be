import { BehaviourTree, ChaseAction, CortexRuntime, MeleeAttackAction, WanderAction } from '@mobwise/cortex-runtime';
import { TargetSensor, VanillaTargetPredicates } from '@mobwise/cortex-sensing';
import { Body } from '@mobwise/mob-physics';
import { mobPreset } from '@mobwise/nav-core';
import { Vec3 } from 'vec3';

const { box, profile, capabilities } = mobPreset('zombie');

// What a zombie notices and what it does about it. Any number of zombies can share these.
const sensor = new TargetSensor({
  selector: TargetSensor.nearestMatching(35, VanillaTargetPredicates.players()),
  retargetInterval: 10,
  visibility: TargetSensor.lineOfSight(),
});
const tree = BehaviourTree.first(
  // It leaves its victims half a heart, since flying-squid cannot respawn them.
  new MeleeAttackAction({ strike: (_, { player }) => player.updateHealth(Math.max(1, player.health - 2)) }),
  new ChaseAction(),
  new WanderAction(),
);

/** Spawns a flying-squid mob that Mobwise moves. Returns a function to call once a tick. */
export function spawnZombie(serv, level, navigation, position) {
  const { id: type } = serv.registry.entitiesArray.find(({ displayName }) => displayName === 'Zombie');
  const mob = serv.initEntity('mob', type, serv.overworld, position);
  Object.assign(mob, { name: 'zombie', uuid: crypto.randomUUID(), headPitch: 0, metadata: [] });
  mob.updateAndSpawn();

  const body = new Body({ world: level.world, position, box, speed: 0.15 });
  const controller = navigation.controller(body, { profile, capabilities });
  const agent = {
    id: mob.id,
    type: 'zombie',
    position: body.position,
    velocity: body.velocity,
    box,
    alive: true,
    level,
  };
  const brain = new CortexRuntime({ agent, sensor, tree, mover: controller });

  return () => {
    // flying-squid unloads the land that no player is near.
    if (!level.world.isLoaded(body.position)) return;
    brain.tick();
    controller.tick();
    body.tick();
    mob.sendPosition(new Vec3(body.position.x, body.position.y, body.position.z), body.onGround);
    face(mob, body.velocity);
  };
}

function face(mob, { x, z }) {
  if (Math.hypot(x, z) < 0.01) return;
  // The protocol's angles are 256 to the turn, from -128 to 127.
  mob.yaw = Math.min(127, Math.round((Math.atan2(-x, z) * 128) / Math.PI));
  mob._writeOthersNearby('entity_look', { entityId: mob.id, yaw: mob.yaw, pitch: 0, onGround: mob.onGround });
  mob._writeOthersNearby('entity_head_rotation', { entityId: mob.id, headYaw: mob.yaw });
}
