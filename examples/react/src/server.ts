export const server = new URLSearchParams(location.search).get('server') ?? 'http://127.0.0.1:8000';

export interface Seat {
  table: string;
  token?: string;
  hostToken?: string;
}
