// Plays a whole game through the JavaScript client, drops its socket twice, and reports what it saw.
// It is one function, so that every browser and Node can run the same text.
async ({ connect, request }, Socket, server) => {
  const sockets = [];
  let snapshots = 0;
  class Watched extends Socket {
    constructor(...given) {
      super(...given);
      this.addEventListener('open', () => sockets.push({ socket: this, extensions: this.extensions }));
      this.addEventListener('message', ({ data }) => (snapshots += JSON.parse(data).type === 'snapshot'));
    }
  }
  const sandbox = { seed: 4, clock: 'manual' };
  const options = { word: 'X', pickup: 'manual' };
  const body = { name: 'Ash', bots: ['expert', 'expert'], options, start: true, sandbox };
  const { table, token, host_token: host } = await request('POST', `${server}/v1/tables`, { body });
  const url = `${server}/v1/tables/${table.id}`;

  let [view, wake, moves] = [null, () => {}, 0];
  const seqs = [];
  const onUpdate = (newest, events) => {
    view = newest;
    seqs.push(...events.map((event) => event.seq));
    wake();
  };
  const connection = connect({ server, table: table.id, token, WebSocket: Watched, onUpdate });

  for (let step = 1; ; step++) {
    const truth = await request('GET', url, { token });
    while (view?.seq !== truth.seq) await new Promise((resolve) => (wake = resolve));
    const { hand, can } = view.you;
    if (JSON.stringify([view.you, view.round]) !== JSON.stringify([truth.you, truth.round])) {
      throw new Error(`The views differ at step ${step}.`);
    }
    if (view.status === 'finished') break;
    const type = ['grab', 'draw', 'pass'].find((move) => can.includes(move));
    if (step === 5 || step === 15) sockets[sockets.length - 1].socket.close();
    else if (type && step % 3) {
      await connection.move(type, type === 'pass' ? { card: hand[0] } : {});
      moves++;
      continue;
    }
    await request('POST', `${url}/clock`, { token: host, body: { advance_ms: 1500 } });
  }
  connection.close();
  const isEachEventOnce = seqs.every((seq, place) => seq === seqs[0] + place);
  return { extensions: sockets.map(({ extensions }) => extensions), snapshots, isEachEventOnce, moves };
};
