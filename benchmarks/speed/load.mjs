// The players: the same code plays every target, through its driver.
import { setTimeout as sleep } from 'node:timers/promises';

const STALL_MS = 5000;
const OPENERS = 10; // Tables being opened at once.

export class Load {
  tables = [];
  moves = 0;
  refused = 0;
  latencies = null; // Collected while this is an array.
  gapMs = null; // Mean time between one seat's moves: 0 is closed loop, null is stopped.

  constructor(driver, port) {
    Object.assign(this, { driver, port });
  }

  /** Opens tables until there are `count`, and waits for every seat to see its hand. */
  async open(count) {
    const opener = async () => {
      while (this.tables.length < count) {
        const table = { moves: 0, movedAt: 0 };
        // `told` starts at -1 because a seat's first update is the deal, not a move.
        table.seats = [0, 1, 2, 3].map(() => ({ table, told: -1, sentAt: null, dueAt: 0, timer: null }));
        this.tables.push(table);
        const handles = await this.driver.openTable(this.port, (n, update) => this.#hear(table.seats[n], update));
        handles.forEach((handle, n) => (table.seats[n].handle = handle));
      }
    };
    await Promise.all(Array.from({ length: OPENERS }, opener));
    await this.#settle();
  }

  /** Plays for as long as `body` runs, then waits for every move to be answered and told. */
  async play(gapMs, body) {
    this.gapMs = gapMs;
    for (const table of this.tables) {
      table.movedAt = performance.now();
      for (const seat of table.seats) {
        seat.dueAt = table.movedAt + gapMs * Math.random();
        this.#move(seat);
      }
    }
    const stallMs = Math.max(STALL_MS, 3 * gapMs);
    const watchdog = setInterval(() => {
      const n = this.tables.findIndex((table) => performance.now() - table.movedAt > stallMs);
      if (n >= 0) throw new Error(`table ${n} made no move for ${stallMs} ms (${this.refused} refused in all)`);
    }, 250);
    const result = await body();
    clearInterval(watchdog);
    this.gapMs = null;
    await this.#settle();
    return result;
  }

  async #settle() {
    const behind = ({ seats, moves }) => seats.some((seat) => seat.sentAt !== null || seat.told < moves);
    const stuck = ({ seats }) => !seats.some(({ view }) => view.hand.length === 5 || view.canDraw);
    for (const deadline = performance.now() + STALL_MS; this.tables.some(behind); await sleep(20)) {
      if (performance.now() > deadline) throw new Error(`table ${this.tables.findIndex(behind)} is owed an update`);
    }
    if (this.tables.some(stuck)) throw new Error(`table ${this.tables.findIndex(stuck)} has no legal move`);
  }

  #hear(seat, update) {
    seat.view = update;
    if (update.ack !== false) seat.told++;
    if (update.ack === true) {
      seat.table.movedAt = performance.now();
      seat.table.moves++;
      this.moves++;
      this.latencies?.push(seat.table.movedAt - seat.sentAt);
    }
    if (update.ack === false) this.refused++;
    if (typeof update.ack === 'boolean') seat.sentAt = null;
    this.#move(seat);
  }

  #move(seat) {
    if (this.gapMs === null || seat.sentAt !== null || seat.timer) return;
    const now = performance.now();
    if (now < seat.dueAt) {
      seat.timer = setTimeout(() => {
        seat.timer = null;
        this.#move(seat);
      }, Math.ceil(seat.dueAt - now));
      return;
    }
    const { hand, canDraw } = seat.view;
    if (hand.length < 5 && !canDraw) return;
    // Keep to the schedule, so slow answers do not thin the load, but catch up by one move at most.
    seat.dueAt = Math.max(seat.dueAt, now - this.gapMs) + this.gapMs * (0.5 + Math.random());
    seat.sentAt = now;
    if (hand.length === 5) seat.handle.pass(hand[Math.floor(Math.random() * 5)]);
    else seat.handle.draw();
  }
}
