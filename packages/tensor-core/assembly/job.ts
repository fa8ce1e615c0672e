// How threads share one kernel call. The range is cut into chunks that depend on its size alone, so the thread
// count never changes a result. Each thread starts on its own share of the chunks, whose data its cache is likely to
// hold, and then takes from the far end of the others'. Nobody waits for a thread that holds no chunk, so one that is
// slow to start or to wake costs nothing. All this is WebAssembly so that workers have no JavaScript to warm up.
import { JOB_STATE, OWN_CALL, SHARED_CALL } from "../src/simd/layout";

// Words that different threads write are two cache lines apart, as processors fetch lines in pairs.
const APART = 128;
const SERIAL = JOB_STATE;
const THREADS = SERIAL + 4;
const MODULES = SERIAL + 8;
const UNFINISHED = SERIAL + APART;
const FAILED = UNFINISHED + 4;
const CALLER_ASLEEP = UNFINISHED + 8;
const WORKERS_CHUNKS = UNFINISHED + 12;
const SLEEPERS = UNFINISHED + APART;
/** For each thread, its first open chunk in the low half of a word and its end in the high half. */
const SHARES = SLEEPERS + APART;

/** A spin of some tens of microseconds bridges the gap between kernels. A longer one would starve a busy core. */
const SPINS = 10_000;

/** The chunks that this thread has claimed and not yet reported. */
let held = 0;
let idling: f64 = 0;
/** How many modules of kernels this thread has loaded. */
let modules = 0;

/** Shares move along their lines with each module, so a worker that lacks one cannot claim a chunk that may need it. */
function shareOf(thread: i32): usize {
  return SHARES + thread * APART + ((8 * modules) % APART);
}

function chunksOf(call: usize): i32 {
  return <i32>Math.ceil(load<f64>(call, 8) / load<f64>(call, 16));
}

function runChunk(call: usize, chunk: i32): void {
  const grain = load<f64>(call, 16);
  const from = chunk * grain;
  call_indirect(<i32>load<f64>(call), <i32>from, <i32>min(from + grain, load<f64>(call, 8)), call);
}

/** The next chunk from either end of a share, or −1. */
function claim(thread: i32, last: bool): i32 {
  const address = shareOf(thread);
  while (true) {
    const share = atomic.load<i64>(address);
    const first = <i32>share;
    const end = <i32>(share >> 32);
    if (first >= end) return -1;
    const rest = last ? share - ((<i64>1) << 32) : share + 1;
    if (atomic.cmpxchg<i64>(address, share, rest) == share) return last ? end - 1 : first;
  }
}

function report(): i32 {
  const count = held;
  held = 0;
  if (count > 0 && atomic.sub<i32>(UNFINISHED, count) == count && atomic.load<i32>(CALLER_ASLEEP)) {
    atomic.notify(UNFINISHED, 1);
  }
  return count;
}

/** Runs up to `most` chunks of the shared call, and returns how many. */
function work(thread: i32, most: i32 = i32.MAX_VALUE): i32 {
  const threads = atomic.load<i32>(THREADS);
  if (thread >= threads) return 0;
  for (let other = 0; other < threads; other++) {
    // The call cannot end, or be replaced, while a chunk is held, so only then is it safe to read.
    for (let chunk: i32; held < most && (chunk = claim((thread + other) % threads, other > 0)) >= 0;) {
      held++;
      runChunk(SHARED_CALL, chunk);
    }
  }
  if (thread > 0 && held > 0) atomic.add<i32>(WORKERS_CHUNKS, held);
  return report();
}

/** Whether a word stops being `value` within a brief spin. Square roots pace it, and leave the core mostly free. */
function changesSoon(address: usize, value: i32): bool {
  for (let spin = 0; spin < SPINS; spin++) {
    if (atomic.load<i32>(address) != value) return true;
    idling = sqrt(idling + 1);
  }
  return false;
}

export function countModule(): void {
  modules++;
}

/** Runs the calling thread's own call. */
export function runAlone(): void {
  for (let chunk = 0, chunks = chunksOf(OWN_CALL); chunk < chunks; chunk++) runChunk(OWN_CALL, chunk);
}

/** Opens the shared call to `threads` threads, and shares it among those that have `started`. */
export function post(threads: i32, started: i32): void {
  const chunks = chunksOf(SHARED_CALL);
  atomic.store<i32>(UNFINISHED, chunks);
  atomic.store<i32>(THREADS, threads);
  atomic.store<i32>(MODULES, modules);
  for (let thread = 0; thread < started; thread++) {
    const first = (<i64>thread * chunks) / started;
    const end = (<i64>(thread + 1) * chunks) / started;
    atomic.store<i64>(shareOf(thread), first | (end << 32));
  }
  atomic.add<i32>(SERIAL, 1);
  if (atomic.load<i32>(SLEEPERS) > 0) atomic.notify(SERIAL, -1);
}

/** Has the calling thread run one chunk of the shared call. Returns whether there was one. */
export function helpOnce(): bool {
  return work(0, 1) > 0;
}

/** Has the calling thread help with the shared call until it is done. Returns whether every chunk succeeded. */
export function finish(mayBlock: bool): bool {
  work(0);
  for (let left: i32; (left = atomic.load<i32>(UNFINISHED)) > 0;) {
    if (changesSoon(UNFINISHED, left) || !mayBlock) continue;
    atomic.store<i32>(CALLER_ASLEEP, 1);
    atomic.wait<i32>(UNFINISHED, left, -1);
    atomic.store<i32>(CALLER_ASLEEP, 0);
  }
  return !atomic.load<i32>(FAILED) || !atomic.xchg<i32>(FAILED, 0);
}

/** A worker's turn: it helps with the shared call, and waits for the next. False if it must first load a module. */
export function serve(thread: i32): bool {
  const serial = atomic.load<i32>(SERIAL);
  if (modules < atomic.load<i32>(MODULES)) return false;
  work(thread);
  if (changesSoon(SERIAL, serial)) return true;
  atomic.add<i32>(SLEEPERS, 1);
  atomic.wait<i32>(SERIAL, serial, -1);
  atomic.sub<i32>(SLEEPERS, 1);
  return true;
}

/** Gives up the chunks that this thread held when a kernel trapped. */
export function abandon(): void {
  atomic.store<i32>(FAILED, 1);
  report();
}

export function workersChunks(): i32 {
  return atomic.load<i32>(WORKERS_CHUNKS);
}
