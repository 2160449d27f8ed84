// Makes src/generated from openapi.yaml: a type for each schema, a call for each route, and the names that races need.

import { readFile } from 'node:fs/promises';
import openapiTS, { astToString } from 'openapi-typescript';
import { parse } from 'yaml';
import { fromRoot, output } from './output.js';

/**
 * @typedef {{ $ref?: string, type?: string, enum?: string[], required?: string[], description?: string,
 *   properties?: Record<string, Schema>, items?: Schema, anyOf?: Schema[], oneOf?: Schema[],
 *   discriminator?: { mapping: Record<string, string> }, 'x-race-phase'?: string }} Schema
 * @typedef {{ content?: Record<string, { schema: Schema }>, required?: boolean }} Payload
 * @typedef {{ name: string, in: string, required?: boolean, description?: string, schema: Schema }} Parameter
 * @typedef {{ operationId: string, summary: string, parameters?: Parameter[], requestBody?: Payload,
 *   responses: Record<string, Payload> }} Operation
 * @typedef {{ openapi: string, info: { title: string, version: string },
 *   paths: Record<string, Record<string, Operation>>, components: { schemas: Record<string, Schema> } }} Document
 */

const HEADER = '// Generated from openapi.yaml by `make generated`.\n\n';
const NOT_MOVES = ['hello', 'ping', 'say'];

/** @type {Document} */
const { openapi, info, paths, components } = parse(await readFile(fromRoot('openapi.yaml'), 'utf8'));
const { schemas } = components;

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);
/** @param {string} name */
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
/** @param {Schema} schema */
const nameOf = (schema) => schema.$ref?.split('/').at(-1);

/**
 * Splits a schema that has a `game` into one for each game, each with only that game's choice of options and rounds.
 * @param {string} name
 */
function narrowByGame(name) {
  const whole = schemas[name];
  const games = whole.properties?.game.enum ?? [];
  for (const game of games) {
    /** @param {Schema} choice */
    const fits = (choice) => !games.some((other) => other !== game && nameOf(choice)?.startsWith(capital(other)));
    /** @type {(schema: Schema) => Schema} */
    const narrow = (schema) => ({
      ...schema,
      ...(schema.anyOf && { anyOf: schema.anyOf.filter(fits) }),
      ...(schema.items && { items: narrow(schema.items) }),
    });
    const fields = Object.entries(whole.properties ?? {}).map(([field, schema]) => [field, narrow(schema)]);
    const properties = { ...Object.fromEntries(fields), game: { type: 'string', enum: [game] } };
    schemas[capital(game) + name] = { ...whole, properties };
  }
  schemas[name] = { description: whole.description, oneOf: games.map((game) => ref(capital(game) + name)) };
}

/** The document leaves `can` open, since it may grow. Here a misspelt entry should not compile. */
function narrowCan() {
  const moves = Object.keys(schemas.ClientFrame.discriminator?.mapping ?? {});
  const can = schemas.You.properties?.can ?? {};
  can.items = { type: 'string', enum: moves.filter((type) => !NOT_MOVES.includes(type)) };
}

/**
 * The type of a schema. One that the document does not name is given `name`.
 * @param {Schema} schema
 * @param {string} name
 */
function typeOf(schema, name) {
  if (!schema.$ref) schemas[name] = schema;
  return `Api.${nameOf(schema) ?? name}`;
}

/**
 * Null leaves a parameter out, so that a page's `next` can be passed as it stands.
 * @param {Parameter[]} parameters
 */
function querySchema(parameters) {
  const fields = parameters.map(({ name, schema, description, required }) => [
    name,
    { anyOf: required ? [schema] : [schema, { type: 'null' }], description },
  ]);
  const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

/**
 * A call takes the path's parameters in order, then its body or its query.
 * @param {string} path
 * @param {string} method
 * @param {Operation} operation
 */
function describeCall(path, method, { operationId, summary, parameters = [], requestBody, responses }) {
  const success = Object.entries(responses).find(([status]) => status.startsWith('2'))?.[1];
  if (!success) return [];
  const name = capital(operationId);
  const inPath = parameters.filter((parameter) => parameter.in === 'path');
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const body = requestBody?.content?.['application/json'].schema;
  const json = success.content?.['application/json']?.schema;

  const segments = inPath.map(({ name, schema }) => [name, schema.type === 'integer' ? 'number' : 'string']);
  const parts = [];
  if (body) parts.push([requestBody.required ? 'body' : 'body?', typeOf(body, `${name}Body`)]);
  if (inQuery.length) {
    const query = querySchema(inQuery);
    parts.push([query.required.length ? 'query' : 'query?', typeOf(query, `${name}Query`)]);
  }
  const answer = json ? typeOf(json, `${name}Answer`) : success.content ? 'string' : 'null';

  /** @param {string[][]} list */
  const names = (list) => list.map(([name]) => name.replace('?', ''));
  const extras = [...names(parts), ...(answer === 'string' ? ["read: 'text'"] : [])];
  const url = path.includes('{') ? `path\`${path.replaceAll('{', '${')}\`` : `'${path}'`;
  const taken = [...segments, ...parts];
  return {
    signature: `/** ${summary}: \`${method} ${path}\`. */
      ${operationId}: (${taken.map((argument) => argument.join(': '))}) => Promise<${answer}>;`,
    code: `${operationId}: (${names(taken)}) => call('${method}', ${url}, ${extras.length ? `{ ${extras} }` : ''}),`,
  };
}

/**
 * The names of a schema's fields, in any of its variants.
 * @param {Schema} schema
 * @returns {string[]}
 */
function fieldsOf(schema) {
  const { properties = {}, oneOf = [] } = schemas[nameOf(schema) ?? ''] ?? schema;
  return [...Object.keys(properties), ...oneOf.flatMap(fieldsOf)];
}

/** What a connection must know of the games to fill in a move's `round` and `reaction_ms`. */
function describeRaces() {
  const frames = Object.entries(schemas.ClientFrame.discriminator?.mapping ?? {});
  /** @param {(fields: string[]) => boolean} test */
  const framesWhere = (test) => frames.filter(([, $ref]) => test(fieldsOf({ $ref }))).map(([type]) => type);
  const phases = Object.values(schemas).flatMap(({ properties }) => properties?.phase?.['x-race-phase'] ?? []);
  return `/** The phases of a round during which a race is on. */
    export const RACE_PHASES = ${JSON.stringify([...new Set(phases)].sort())};

    /** The moves that enter a race. */
    export const PRESSES = ${JSON.stringify(framesWhere((fields) => fields.includes('reaction_ms')))};

    /** The frames that take no \`round\`. */
    export const OF_NO_ROUND = ${JSON.stringify(framesWhere((fields) => !fields.includes('round')))};`;
}

await output('clients/js/src/generated/races.ts', HEADER + describeRaces());
narrowByGame('View');
narrowByGame('Scorecard');
narrowCan();
const calls = Object.entries(paths).flatMap(([path, operations]) =>
  Object.entries(operations).flatMap(([method, operation]) => describeCall(path, method.toUpperCase(), operation)),
);

const types = await openapiTS(JSON.stringify({ openapi, info, components }), { defaultNonNullable: false });
const aliases = Object.keys(schemas).map((name) => `export type ${name} = components['schemas']['${name}'];`);
const declared = types.filter((node) => 'name' in node && Object(node.name).escapedText === 'components');
await output('clients/js/src/generated/schemas.ts', `${HEADER}${astToString(declared)}\n${aliases.join('\n')}`);
await output(
  'clients/js/src/generated/routes.ts',
  `${HEADER}import { segment } from '../addresses.js';
  import type * as Api from './schemas.js';

  export interface Client {
    ${calls.map(({ signature }) => signature).join('\n')}
  }

  type Call = <Answer>(method: string, path: string, parts?: { body?: object; query?: object; read?: 'text' }) => Promise<Answer>;

  const path = (text: TemplateStringsArray, ...segments: (string | number)[]) =>
    String.raw(text, ...segments.map(segment));

  export const routes = (call: Call): Client => ({
    ${calls.map(({ code }) => code).join('\n')}
  });`,
);
