// Generated from openapi.yaml by `make generated`.

import { segment } from '../addresses.js';
import type * as Api from './schemas.js';

export interface Client {
  /** Open a table: `POST /v1/tables`. */
  openTable: (body?: Api.OpenTable) => Promise<Api.Opened>;
  /** List the tables that anyone can join now: `GET /v1/tables`. */
  listTables: (query?: Api.ListTablesQuery) => Promise<Api.TableList>;
  /** Get a seat at a table with strangers who want the same game: `POST /v1/matches`. */
  findMatch: (body: Api.FindMatch) => Promise<Api.Matched>;
  /** Read the table, as the caller may see it: `GET /v1/tables/{id}`. */
  getTable: (id: string) => Promise<Api.View>;
  /** Change the room settings, reorder the seats or, in the lobby, change the game and its options: `PATCH /v1/tables/{id}`. */
  changeTable: (id: string, body?: Api.ChangeTable) => Promise<Api.Outcome>;
  /** Close the table for good: `DELETE /v1/tables/{id}`. */
  closeTable: (id: string) => Promise<null>;
  /** Read only `you`, the caller's own part of the view: `GET /v1/tables/{id}/hand`. */
  getHand: (id: string) => Promise<Api.You>;
  /** Wait for events (long poll): `GET /v1/tables/{id}/events`. */
  getEvents: (id: string, query?: Api.GetEventsQuery) => Promise<Api.EventPage>;
  /** Read who is connected: `GET /v1/tables/{id}/presence`. */
  getPresence: (id: string) => Promise<Api.Presence>;
  /** The table's `join_url` as a QR code: `GET /v1/tables/{id}/qr.svg`. */
  getQrCode: (id: string) => Promise<string>;
  /** Read the scorecard: `GET /v1/tables/{id}/scorecard`. */
  getScorecard: (id: string, query?: Api.GetScorecardQuery) => Promise<Api.Scorecard>;
  /** The scorecard, for printing: `GET /v1/tables/{id}/scorecard.html`. */
  printScorecard: (id: string, query?: Api.PrintScorecardQuery) => Promise<string>;
  /** The scorecard, for a spreadsheet: `GET /v1/tables/{id}/scorecard.csv`. */
  exportScorecard: (id: string, query?: Api.ExportScorecardQuery) => Promise<string>;
  /** Read the standings over the table's finished games: `GET /v1/tables/{id}/standings`. */
  getStandings: (id: string) => Promise<Api.Standings>;
  /** The standings, for printing: `GET /v1/tables/{id}/standings.html`. */
  printStandings: (id: string) => Promise<string>;
  /** The standings, for a spreadsheet: `GET /v1/tables/{id}/standings.csv`. */
  exportStandings: (id: string, query?: Api.ExportStandingsQuery) => Promise<string>;
  /** Replay a finished round, with every card shown: `GET /v1/tables/{id}/rounds/{round}`. */
  getRound: (id: string, round: number) => Promise<Api.Replay>;
  /** Step through a finished round, with the state after each event: `GET /v1/tables/{id}/rounds/{round}/steps`. */
  getSteps: (id: string, round: number, query?: Api.GetStepsQuery) => Promise<Api.StepPage>;
  /** Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest: `POST /v1/tables/{id}/players`. */
  addPlayer: (id: string, body?: Api.AddPlayer) => Promise<Api.Seated>;
  /** Rename a player, or change whether they are ready, sitting out or a host: `PATCH /v1/tables/{id}/players/{player}`. */
  renamePlayer: (id: string, player: string, body?: Api.RenamePlayer) => Promise<Api.Outcome>;
  /** Leave, or remove a player: `DELETE /v1/tables/{id}/players/{player}`. */
  removePlayer: (id: string, player: string) => Promise<null>;
  /** Bring back someone who left. During a game, this works only with real spoons: `POST /v1/tables/{id}/players/{player}/return`. */
  returnPlayer: (id: string, player: string, body?: Api.ReturnPlayer) => Promise<Api.Returned>;
  /** Take your seat back from the computer: `POST /v1/tables/{id}/back`. */
  back: (id: string, body?: Api.BackMove) => Promise<Api.Outcome>;
  /** Say something to the table: `POST /v1/tables/{id}/say`. */
  say: (id: string, body: Api.Say) => Promise<Api.Outcome>;
  /** Get a new host token, revoke the old one, and take the host's role from every player: `POST /v1/tables/{id}/host/token`. */
  replaceHostToken: (id: string) => Promise<Api.HostToken>;
  /** Get a code that moves a seat, or the host's role, to another device: `POST /v1/tables/{id}/transfers`. */
  offerTransfer: (id: string, body: Api.OfferTransfer) => Promise<Api.TransferCode>;
  /** Use a transfer's code to take over a seat, or to get the host token: `POST /v1/tables/{id}/transfers/redeem`. */
  redeemTransfer: (id: string, body: Api.RedeemTransfer) => Promise<Api.Redeemed>;
  /** Start the game: `POST /v1/tables/{id}/start`. */
  startGame: (id: string, body?: Api.StartGame) => Promise<Api.Outcome>;
  /** Deal the next round now: `POST /v1/tables/{id}/deal`. */
  dealRound: (id: string, body?: Api.DealRound) => Promise<Api.Outcome>;
  /** Pause the game. At a table that has ever been listed publicly, the pause waits for the round to end: `POST /v1/tables/{id}/pause`. */
  pauseGame: (id: string) => Promise<Api.Outcome>;
  /** Resume the game: `POST /v1/tables/{id}/resume`. */
  resumeGame: (id: string) => Promise<Api.Outcome>;
  /** Go back to the lobby with the same players: `POST /v1/tables/{id}/rematch`. */
  rematch: (id: string, body?: Api.PlayAgain) => Promise<Api.Outcome>;
  /** Become a host, when every host is offline: `POST /v1/tables/{id}/host/claim`. */
  claimHost: (id: string) => Promise<Api.HostToken>;
  /** Correct the winner of an earlier game that was played with real spoons: `PUT /v1/tables/{id}/games/{game_number}/winner`. */
  setWinner: (id: string, game_number: number, body: Api.SetWinner) => Promise<Api.Outcome>;
  /** Move a sandbox table's manual clock: `POST /v1/tables/{id}/clock`. */
  advanceClock: (id: string, body?: Api.AdvanceClock) => Promise<Api.Outcome>;
  /** Draw from the stock, or from your pile: `POST /v1/tables/{id}/draw`. */
  draw: (id: string, body?: Api.DrawMove) => Promise<Api.Outcome>;
  /** Pass a card to the left: `POST /v1/tables/{id}/pass`. */
  pass: (id: string, body: Api.PassMove) => Promise<Api.Outcome>;
  /** Grab a spoon: `POST /v1/tables/{id}/grab`. */
  grab: (id: string, body: Api.GrabMove) => Promise<Api.GrabOutcome>;
  /** Look at the covered spoons: `POST /v1/tables/{id}/peek`. */
  peek: (id: string, body?: Api.PeekMove) => Promise<Api.Outcome>;
  /** Stop looking at the covered spoons early: `POST /v1/tables/{id}/unpeek`. */
  unpeek: (id: string, body?: Api.UnpeekMove) => Promise<Api.Outcome>;
  /** Report or correct how a round with real spoons ended: `PUT /v1/tables/{id}/rounds/{round}/result`. */
  reportResult: (id: string, round: number, body: Api.Report) => Promise<Api.Outcome>;
  /** Play a top card on a centre pile: `POST /v1/tables/{id}/play`. */
  play: (id: string, body: Api.PlayMove) => Promise<Api.Outcome>;
  /** Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank: `POST /v1/tables/{id}/slide`. */
  slide: (id: string, body: Api.SlideMove) => Promise<Api.Outcome>;
  /** Slap the smaller centre pile: `POST /v1/tables/{id}/slap`. */
  slap: (id: string, body: Api.SlapMove) => Promise<Api.SlapOutcome>;
  /** List every table: `GET /v1/admin/tables`. */
  listAllTables: (query?: Api.ListAllTablesQuery) => Promise<Api.TableList>;
  /** Close any table for good: `DELETE /v1/admin/tables/{id}`. */
  closeAnyTable: (id: string) => Promise<null>;
  /** Whether the process answers: `GET /healthz`. */
  getHealth: () => Promise<Api.Health>;
  /** Whether the store takes writes: `GET /readyz`. */
  getReadiness: () => Promise<Api.Health>;
  /** Prometheus metrics, for callers on loopback or with the operator's key: `GET /metrics`. */
  getMetrics: () => Promise<string>;
}

type Call = <Answer>(
  method: string,
  path: string,
  parts?: { body?: object; query?: object; read?: 'text' },
) => Promise<Answer>;

const path = (text: TemplateStringsArray, ...segments: (string | number)[]) =>
  String.raw(text, ...segments.map(segment));

export const routes = (call: Call): Client => ({
  openTable: (body) => call('POST', '/v1/tables', { body }),
  listTables: (query) => call('GET', '/v1/tables', { query }),
  findMatch: (body) => call('POST', '/v1/matches', { body }),
  getTable: (id) => call('GET', path`/v1/tables/${id}`),
  changeTable: (id, body) => call('PATCH', path`/v1/tables/${id}`, { body }),
  closeTable: (id) => call('DELETE', path`/v1/tables/${id}`),
  getHand: (id) => call('GET', path`/v1/tables/${id}/hand`),
  getEvents: (id, query) => call('GET', path`/v1/tables/${id}/events`, { query }),
  getPresence: (id) => call('GET', path`/v1/tables/${id}/presence`),
  getQrCode: (id) => call('GET', path`/v1/tables/${id}/qr.svg`, { read: 'text' }),
  getScorecard: (id, query) => call('GET', path`/v1/tables/${id}/scorecard`, { query }),
  printScorecard: (id, query) => call('GET', path`/v1/tables/${id}/scorecard.html`, { query, read: 'text' }),
  exportScorecard: (id, query) => call('GET', path`/v1/tables/${id}/scorecard.csv`, { query, read: 'text' }),
  getStandings: (id) => call('GET', path`/v1/tables/${id}/standings`),
  printStandings: (id) => call('GET', path`/v1/tables/${id}/standings.html`, { read: 'text' }),
  exportStandings: (id, query) => call('GET', path`/v1/tables/${id}/standings.csv`, { query, read: 'text' }),
  getRound: (id, round) => call('GET', path`/v1/tables/${id}/rounds/${round}`),
  getSteps: (id, round, query) => call('GET', path`/v1/tables/${id}/rounds/${round}/steps`, { query }),
  addPlayer: (id, body) => call('POST', path`/v1/tables/${id}/players`, { body }),
  renamePlayer: (id, player, body) => call('PATCH', path`/v1/tables/${id}/players/${player}`, { body }),
  removePlayer: (id, player) => call('DELETE', path`/v1/tables/${id}/players/${player}`),
  returnPlayer: (id, player, body) => call('POST', path`/v1/tables/${id}/players/${player}/return`, { body }),
  back: (id, body) => call('POST', path`/v1/tables/${id}/back`, { body }),
  say: (id, body) => call('POST', path`/v1/tables/${id}/say`, { body }),
  replaceHostToken: (id) => call('POST', path`/v1/tables/${id}/host/token`),
  offerTransfer: (id, body) => call('POST', path`/v1/tables/${id}/transfers`, { body }),
  redeemTransfer: (id, body) => call('POST', path`/v1/tables/${id}/transfers/redeem`, { body }),
  startGame: (id, body) => call('POST', path`/v1/tables/${id}/start`, { body }),
  dealRound: (id, body) => call('POST', path`/v1/tables/${id}/deal`, { body }),
  pauseGame: (id) => call('POST', path`/v1/tables/${id}/pause`),
  resumeGame: (id) => call('POST', path`/v1/tables/${id}/resume`),
  rematch: (id, body) => call('POST', path`/v1/tables/${id}/rematch`, { body }),
  claimHost: (id) => call('POST', path`/v1/tables/${id}/host/claim`),
  setWinner: (id, game_number, body) => call('PUT', path`/v1/tables/${id}/games/${game_number}/winner`, { body }),
  advanceClock: (id, body) => call('POST', path`/v1/tables/${id}/clock`, { body }),
  draw: (id, body) => call('POST', path`/v1/tables/${id}/draw`, { body }),
  pass: (id, body) => call('POST', path`/v1/tables/${id}/pass`, { body }),
  grab: (id, body) => call('POST', path`/v1/tables/${id}/grab`, { body }),
  peek: (id, body) => call('POST', path`/v1/tables/${id}/peek`, { body }),
  unpeek: (id, body) => call('POST', path`/v1/tables/${id}/unpeek`, { body }),
  reportResult: (id, round, body) => call('PUT', path`/v1/tables/${id}/rounds/${round}/result`, { body }),
  play: (id, body) => call('POST', path`/v1/tables/${id}/play`, { body }),
  slide: (id, body) => call('POST', path`/v1/tables/${id}/slide`, { body }),
  slap: (id, body) => call('POST', path`/v1/tables/${id}/slap`, { body }),
  listAllTables: (query) => call('GET', '/v1/admin/tables', { query }),
  closeAnyTable: (id) => call('DELETE', path`/v1/admin/tables/${id}`),
  getHealth: () => call('GET', '/healthz'),
  getReadiness: () => call('GET', '/readyz'),
  getMetrics: () => call('GET', '/metrics', { read: 'text' }),
});
