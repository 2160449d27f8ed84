// Colyseus making our promise: no seat hears of a move until it is in SQLite, and synced.
// All rooms share one commit for each turn of the event loop, and every statement is prepared once.
import { DatabaseSync } from 'node:sqlite';
import { Spoons, serve } from './colyseus-room.mjs';

const [port, file] = process.argv.slice(2);
const db = new DatabaseSync(file);
db.exec(`PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  CREATE TABLE moves (room TEXT NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL);
  CREATE UNIQUE INDEX moves_by_room ON moves (room, number)`);
const [begin, insert, commit] = ['BEGIN', 'INSERT INTO moves VALUES (?, ?, ?)', 'COMMIT'].map((sql) => db.prepare(sql));
const untold = [];

function commitAndTell() {
  commit.run();
  for (const tell of untold.splice(0)) tell();
}

class StoredSpoons extends Spoons {
  stored = 0;

  moved(mover, ok, type, card) {
    if (untold.length === 0) {
      begin.run();
      setImmediate(commitAndTell);
    }
    if (ok) insert.run(this.roomId, ++this.stored, JSON.stringify({ seat: mover.userData.seat, type, card }));
    untold.push(() => super.moved(mover, ok));
  }
}

await serve(StoredSpoons, port);
