import { isDeepStrictEqual } from 'node:util';
import { canDig, type PathNode, type Terraform } from '@mobwise/nav-core';
import { hasEdits } from '@mobwise/nav-core/internal';
import type { Point, Steerable } from '@mobwise/world-core';
import { type BlockReader, blockOfState, FALLS, Trait } from '@mobwise/world-core/internal';
import type { ControllerSettings } from '../../../settings';
import type { PathSegment } from '../../path-segment';
import type { Interaction, InteractionContext, Passage } from '../interaction';
import { Aftermath } from './aftermath';
import { includesCell, isEmpty, isFilled, isSameCell, traitsOf } from './cells';
import { digOrderFor } from './digging';
import { HostRequest } from './host-request';
import { Placement } from './placement';

// Times are in ticks.
/** The game's pause between two blocks, unless the first broke at a touch. */
const DIG_COOLDOWN = 5;
/** How long sand over a dug cell takes to come down into it. */
const SETTLING_TICKS = 12;
/** The longest that a mob tries to get into position, waits for its host to be ready, or steps back from an edge. */
const FOOTWORK_PATIENCE = 60;
/** The longest that it waits for another mob to leave the cell that it means to fill. */
const CROWD_PATIENCE = 20;
/** A server drops a placement if it thinks that the mob is in the cell, so a tower's is sent again after two jumps. */
const TOWER_RETRY = 20;
/** A mob within this many blocks of its place is on it, and fits down a shaft or up one. */
const ON_THE_SPOT = 0.15;

/** Digs and places the blocks that a node lists, by asking the host, before the mob moves on to that node. */
export class BlockEditor implements Interaction {
  /** It counts ticks even between edits. */
  readonly isIdle = false;
  /** The blocks that are left of `place.count`. */
  private counted = 0;
  private terraform: Terraform | undefined = undefined;
  private readonly mob: Steerable;
  private readonly blocks: BlockReader;
  /** The node whose edits are still to be made, and the segment into it. */
  private node: PathNode | undefined = undefined;
  private segment!: PathSegment;
  private request: HostRequest | undefined = undefined;
  /** The last request that was given up. The host may have been too far on with it to stop. */
  private abandoned: HostRequest | undefined = undefined;
  /** The latest placement. It outlasts its route for as long as the mob has to step back from it. */
  private placement: Placement | undefined = undefined;
  private aftermath: Aftermath | undefined = undefined;
  private pause = 0;
  private pauseAfterDig = 0;
  /** Ticks spent getting ready for the present edit, and ticks since the mob last worked on it. */
  private preparing = 0;
  private idle = 0;
  /** The last cell whose edit turned out to be impossible. */
  private spoilt: Point | undefined = undefined;

  constructor(private readonly context: InteractionContext) {
    this.mob = context.motor.mob;
    this.blocks = context.motor.blocks;
  }

  get blocksLeft(): number {
    return this.mob.blocksLeft ?? this.counted;
  }

  /** Whether the segment cannot be completed yet, wherever the mob is. */
  get isBusy(): boolean {
    return this.node !== undefined;
  }

  get canStopNow(): boolean {
    return this.placement?.isPrecarious !== true;
  }

  configure({ options }: ControllerSettings): void {
    if (options.terraform?.place !== this.terraform?.place) this.counted = options.terraform?.place?.count ?? 0;
    // The dig that is under way was timed for a tool that the mob may no longer have.
    const hasSameTools = isDeepStrictEqual(options.terraform?.dig?.tools, this.terraform?.dig?.tools);
    if (this.request?.edit === 'dig' && !hasSameTools) this.abandon();
    this.terraform = options.terraform;
  }

  prepare(segment: PathSegment): void {
    const { nodes, index } = this.context.route;
    this.node = hasEdits(nodes[index]!) ? nodes[index] : undefined;
    this.segment = segment;
  }

  work(): Passage {
    const { node } = this;
    if (node === undefined) return 'CLEAR';
    const [toFill] = node.place ?? [];
    const isBuilt = toFill !== undefined && isFilled(this.blocks, toFill);
    // A cell may be dug and then filled.
    const toDig = node.dig?.find((cell) => !isEmpty(this.blocks, cell) && !(isBuilt && isSameCell(cell, toFill)));
    this.idle = 0;
    if (toDig !== undefined) return this.dig(toDig);
    if (this.pause > DIG_COOLDOWN) return this.holdAt(this.segment.from);
    if (toFill !== undefined && !isBuilt) return this.place(toFill);
    if (this.recover()) return 'STEERED';
    this.node = this.placement = undefined;
    return 'CLEAR';
  }

  tidyUp(segment: PathSegment | undefined): void {
    const { request, abandoned, mob } = this;
    if (segment === undefined) this.node = undefined;
    if (this.pause > 0) this.pause--;
    if (++this.idle > FOOTWORK_PATIENCE) this.placement = undefined;
    request?.tick(mob.isHostLagging);
    if (request?.isDoneIn(mob.world)) this.noteDone(request);
    else if (this.node === undefined) this.abandon();
    if (abandoned === undefined) return;
    abandoned.tick(mob.isHostLagging);
    const isDone = abandoned.isDoneIn(mob.world);
    if (isDone || abandoned.isRefused) this.abandoned = undefined;
    if (isDone) this.record(abandoned);
  }

  toleratesEdit(cell: Point): boolean {
    const { blocks, node } = this;
    const traits = traitsOf(blocks, cell);
    // It does no harm if another mob does this one's work, and whatever falls into a cell that is being dug is dug too.
    if (includesCell(node?.place, cell) && isFilled(blocks, cell)) return true;
    if (includesCell(node?.dig, cell)) return (traits & Trait.LAVA) === 0;
    if (this.aftermath?.includes(cell)) return true;
    const { nodes, index } = this.context.route;
    return traits === 0 && nodes.slice(index).some((each) => includesCell(each.dig, cell));
  }

  /** Steers a mob that cannot be let go of yet: back from the edge, or out of a block that came late. */
  recover(): boolean {
    const { placement } = this;
    if (placement?.isPrecarious !== true) return false;
    this.mob.steering.sneak = !placement.isTower;
    this.holdAt(placement.isFilled ? placement.spot : placement.stand);
    this.mob.steering.jump = placement.isEmbedded && this.mob.onGround;
    return true;
  }

  /** Tells the host to stop the edit that is under way. */
  abandon(): void {
    const { request } = this;
    this.request = undefined;
    this.preparing = 0;
    if (request?.isAsked) this.abandoned = request;
    request?.abort();
  }

  private dig(cell: Point): Passage {
    const { mob, segment } = this;
    const request = this.requestFor('dig', cell);
    if (!request.isAsked && this.pause === 0 && this.isAt(segment.from)) {
      // The plan may be old, and no route is watched for what lies behind its walls.
      const options = this.terraform?.dig ?? {};
      const order = canDig(mob.world, cell, options) && digOrderFor(this.context.motor, cell, options, request.signal);
      if (!order) return this.spoil(cell);
      const isUnderSand = FALLS.test(blockOfState(this.blocks.stateAt(cell.x, cell.y + 1, cell.z)).name);
      this.pauseAfterDig = (order.ticks > 0 ? DIG_COOLDOWN : 0) + (isUnderSand ? DIG_COOLDOWN + SETTLING_TICKS : 0);
      this.aftermath = new Aftermath(this.blocks, cell);
      request.ask(order.ticks, () => mob.dig!({ ...cell }, order));
    }
    return this.wait(request, segment.from);
  }

  private place(cell: Point): Passage {
    const { mob, context } = this;
    if (this.placement?.cell !== cell) this.placement = new Placement(context.motor, cell, this.segment);
    const { placement } = this;
    const request = this.requestFor('place', cell);
    const hasBlocks = request.isAsked || this.terraform?.place === undefined || this.blocksLeft > 0;
    if (!placement.isPossible || !hasBlocks) return this.spoil(cell);

    const { against, face, aim, needsJump, spot } = placement;
    const order = { against, face, aim, block: this.terraform?.place?.block, signal: request.signal };
    const isCrowded = !request.isAsked && this.preparing < CROWD_PATIENCE && context.isOccupied(cell);
    const isReady = (mob.readyToPlace?.({ ...cell }, order) ?? true) && !isCrowded;
    // A click early in the jump suits a host that answers soon. A late one reaches a slower host during the next jump.
    const isRetry = needsJump && request.waited - request.askedAt > TOWER_RETRY && placement.isAboutToSink;
    const isDue = !request.isAsked || isRetry;
    if (isReady && isDue && placement.canClick) {
      this.aftermath = new Aftermath(this.blocks, cell);
      request.ask(0, () => mob.place!({ ...cell }, order));
    }
    mob.steering.sneak = !placement.isTower;
    const passage = this.wait(request, spot);
    const isPoised = passage === 'STEERED' && mob.onGround && this.isAt(spot) && placement.seesFace;
    mob.steering.jump = needsJump && isReady && isPoised;
    return passage;
  }

  /** The request that is under way, if it is for this edit, and otherwise a new one. */
  private requestFor(edit: HostRequest['edit'], cell: Point): HostRequest {
    if (this.request?.edit === edit && isSameCell(this.request.cell, cell)) return this.request;
    this.abandon();
    if (isSameCell(cell, this.abandoned?.cell)) this.abandoned = undefined;
    this.request = new HostRequest(edit, cell, this.mob.world.getBlock(cell)!);
    return this.request;
  }

  private wait(request: HostRequest, spot: Point): Passage {
    const { edit, cell } = request;
    if (request.isDoneIn(this.mob.world)) this.noteDone(request);
    else if (request.isRefused) return this.refuse(edit, cell);
    else if (!request.isAsked && ++this.preparing > FOOTWORK_PATIENCE) return this.spoil(cell);
    return this.holdAt(spot);
  }

  private noteDone(request: HostRequest): void {
    this.request = this.spoilt = undefined;
    this.preparing = 0;
    if (request.edit === 'dig') this.pause = this.pauseAfterDig;
    this.record(request);
  }

  private record({ edit, cell, block }: HostRequest): void {
    if (edit === 'place') this.counted = Math.max(this.counted - 1, 0);
    this.context.events.add(edit, { cell, block: edit === 'dig' ? block : this.mob.world.getBlock(cell)! });
  }

  /** Asks for a new route. If that leads to the same edit and it is still impossible, the cell counts as refused. */
  private spoil(cell: Point): Passage {
    if (isSameCell(cell, this.spoilt)) return this.refuse(this.request!.edit, cell);
    this.spoilt = cell;
    this.abandon();
    return 'OUTDATED';
  }

  private refuse(edit: HostRequest['edit'], cell: Point): Passage {
    this.spoilt = undefined;
    this.abandon();
    this.context.events.add('editRefused', { cell, edit });
    return { reason: 'EDIT_REFUSED', cell };
  }

  private holdAt(spot: Point): Passage {
    this.context.holdAt(spot);
    return 'STEERED';
  }

  private isAt({ x, z }: Point): boolean {
    const { position } = this.mob;
    return this.context.motor.supported && Math.hypot(position.x - x, position.z - z) <= ON_THE_SPOT;
  }
}
