/** A refusal by the server, or the end of a connection. */
export class ApiError extends Error {
  /** The API's error code, or `unreachable`, `restarting`, `origin_not_allowed`, `evicted` or `closed`. */
  declare code: string;
  declare problem: {
    code: string;
    detail: string;
    status?: number;
    errors?: Record<string, string[]>;
    retry_after?: number;
  };

  constructor(problem: ApiError['problem']) {
    super(problem.detail);
    this.name = 'ApiError';
    this.code = problem.code;
    this.problem = problem;
  }
}

export type Fault = ApiError['problem'];
