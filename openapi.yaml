# Generated from the code's declarations by `make openapi`.
openapi: 3.1.0
info:
  description: 'One authoritative engine for Spoons and Spit.


    Open a table, then send its tokens as `Authorization: Bearer TOKEN`. Without a token you are a spectator.

    Draw the view, and offer what `you.can` offers, so that a client need not work out what is legal.


    The API only grows. Ignore fields, event types, `can` entries, enumerated values and error codes that you do not know.

    Times are integer milliseconds. Enumerated values take any letter case on input.'
  title: spoons-api
  version: 2.0.0
paths:
  /v1/tables:
    post:
      operationId: openTable
      summary: Open a table
      tags:
      - Tables
      security:
      - {}
      - key: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpenTable'
            example:
              name: Ash
              bots:
              - easy
              - standard
              start: true
      description: For anyone, unless the operator asks for a key. A key lifts the limits on the caller's address.
      responses:
        '201':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Opened'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_key`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `table_full`, `too_few_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
    get:
      operationId: listTables
      summary: List the tables that anyone can join now
      tags:
      - Tables
      security:
      - {}
      - key: []
      parameters:
      - in: query
        name: game
        schema:
          type: string
          enum:
          - spoons
          - spit
        required: false
      - in: query
        name: limit
        description: 'Tables on a page: 50 unless given, and more than 100 counts as 100.'
        schema:
          type: integer
          minimum: 1
          format: int64
        required: false
      - in: query
        name: cursor
        description: The previous page's `next`.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: List the tables that anyone can join now
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableList'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/matches:
    post:
      operationId: findMatch
      summary: Get a seat at a table with strangers who want the same game
      tags:
      - Tables
      security:
      - {}
      - key: []
      parameters:
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FindMatch'
            example:
              game: spoons
              name: Ash
      description: 'Callers share a table if they ask for the same game, size and `pool`, and are all programs or all

        people.

        It has no host. It starts when it is full, or with computers at the view''s `starts_at`.

        If your name is taken there, a number is added to it.

        Going offline in the lobby counts as leaving, so open a WebSocket or long-poll at once.


        For anyone, unless the operator asks for a key. A key lifts the limits on the caller''s address.'
      responses:
        '201':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Matched'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_key`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}:
    get:
      operationId: getTable
      summary: Read the table, as the caller may see it
      tags:
      - Following
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      responses:
        '200':
          description: Read the table, as the caller may see it
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
    patch:
      operationId: changeTable
      summary: Change the room settings, reorder the seats or, in the lobby, change the game and its options
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChangeTable'
            example:
              order:
              - p2
              - p1
              - p3
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `table_full`, `already_started`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
    delete:
      operationId: closeTable
      summary: Close the table for good
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      description: For the opener's host token, or the operator's key.
      responses:
        '204':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`, `opener_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/hand:
    get:
      operationId: getHand
      summary: Read only `you`, the caller's own part of the view
      tags:
      - Following
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      responses:
        '200':
          description: Read only `you`, the caller's own part of the view
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/You'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/events:
    get:
      operationId: getEvents
      summary: Wait for events (long poll)
      tags:
      - Following
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - in: query
        name: after
        description: The last `seq` that you got. Without it, events start at the oldest that can be resumed.
        schema:
          type: integer
          minimum: 0
          format: int64
        required: false
      - in: query
        name: wait
        description: 'Seconds to wait for an event: 0 unless given, and more than 30 counts as 30.'
        schema:
          type: number
          minimum: 0.0
        required: false
      - in: query
        name: presence
        description: '`true` adds `presence` to the answer, and ends the wait when presence changes.'
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: Wait for events (long poll)
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '410':
          description: '`too_far_behind`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/presence:
    get:
      operationId: getPresence
      summary: Read who is connected
      tags:
      - Following
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      responses:
        '200':
          description: Read who is connected
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presence'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/qr.svg:
    get:
      operationId: getQrCode
      summary: The table's `join_url` as a QR code
      tags:
      - Tables
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      responses:
        '200':
          description: The table's `join_url` as a QR code
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/scorecard:
    get:
      operationId: getScorecard
      summary: Read the scorecard
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - in: query
        name: game
        description: An earlier game's number.
        schema:
          type: integer
          minimum: 1
          format: int64
        required: false
      responses:
        '200':
          description: Read the scorecard
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scorecard'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/scorecard.html:
    get:
      operationId: printScorecard
      summary: The scorecard, for printing
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - in: query
        name: game
        description: An earlier game's number.
        schema:
          type: integer
          minimum: 1
          format: int64
        required: false
      responses:
        '200':
          description: The scorecard, for printing
          content:
            text/html:
              schema:
                type: string
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/scorecard.csv:
    get:
      operationId: exportScorecard
      summary: The scorecard, for a spreadsheet
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - in: query
        name: game
        description: An earlier game's number.
        schema:
          type: integer
          minimum: 1
          format: int64
        required: false
      - in: query
        name: separator
        description: The cell separator. Spreadsheets in decimal-comma locales expect `;`.
        schema:
          type: string
          enum:
          - ','
          - ;
        required: false
      responses:
        '200':
          description: The scorecard, for a spreadsheet
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/standings:
    get:
      operationId: getStandings
      summary: Read the standings over the table's finished games
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      responses:
        '200':
          description: Read the standings over the table's finished games
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/standings.html:
    get:
      operationId: printStandings
      summary: The standings, for printing
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      responses:
        '200':
          description: The standings, for printing
          content:
            text/html:
              schema:
                type: string
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/standings.csv:
    get:
      operationId: exportStandings
      summary: The standings, for a spreadsheet
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - in: query
        name: separator
        description: The cell separator. Spreadsheets in decimal-comma locales expect `;`.
        schema:
          type: string
          enum:
          - ','
          - ;
        required: false
      responses:
        '200':
          description: The standings, for a spreadsheet
          content:
            text/csv:
              schema:
                type: string
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/rounds/{round}:
    get:
      operationId: getRound
      summary: Replay a finished round, with every card shown
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: round
        in: path
        description: A round's number.
        schema:
          type: integer
          format: int64
          minimum: 1
        example: 1
        required: true
      responses:
        '200':
          description: Replay a finished round, with every card shown
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_round`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `round_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/rounds/{round}/steps:
    get:
      operationId: getSteps
      summary: Step through a finished round, with the state after each event
      tags:
      - Records
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: round
        in: path
        description: A round's number.
        schema:
          type: integer
          format: int64
          minimum: 1
        example: 1
        required: true
      - in: query
        name: from
        description: 'How many steps to skip: the previous page''s `next`.'
        schema:
          type: integer
          minimum: 0
          format: int64
        required: false
      responses:
        '200':
          description: Step through a finished round, with the state after each event
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepPage'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_round`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `round_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/stream:
    get:
      operationId: openStream
      summary: Follow and play over a WebSocket
      tags:
      - Following
      security:
      - {}
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      description: 'A WebSocket of JSON text frames. Send `HelloFrame` first, then any `ClientFrame`.

        Each frame that you are sent is a `ServerFrame`.


        Close codes: 4400 bad or no hello, 4401 bad or withdrawn token, 4403 origin not allowed, 4404 no such table or closed,

        4408 too slow a reader (reconnect with `after`), 4409 evicted by newer sockets (do not reconnect),

        4429 over a limit (reconnect later), 1007 text that is not UTF-8, 1009 frame too large,

        1011 a fault, 1012 restarting, 1013 store unavailable (reconnect after any of the last three).'
      x-client-frames:
        $ref: '#/components/schemas/ClientFrame'
      x-server-frames:
        $ref: '#/components/schemas/ServerFrame'
      responses:
        '101':
          description: The socket is open.
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/players:
    post:
      operationId: addPlayer
      summary: Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest
      tags:
      - Players
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AddPlayer'
            example:
              name: Wren
      description: For anyone.
      responses:
        '201':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seated'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`, `bad_key`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `table_full`, `table_locked`, `already_started`, `name_taken`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/players/{player}:
    patch:
      operationId: renamePlayer
      summary: Rename a player, or change whether they are ready, sitting out or a host
      tags:
      - Players
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: player
        in: path
        description: A player id.
        schema:
          type: string
        example: p2
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RenamePlayer'
            example:
              name: Kit
      description: For that player or a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_player`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `table_full`, `name_taken`, `not_playing`, `player_out`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
    delete:
      operationId: removePlayer
      summary: Leave, or remove a player
      tags:
      - Players
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: player
        in: path
        description: A player id.
        schema:
          type: string
        example: p2
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      description: For that player or a host.
      responses:
        '204':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_player`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/players/{player}/return:
    post:
      operationId: returnPlayer
      summary: Bring back someone who left. During a game, this works only with real spoons
      tags:
      - Players
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: player
        in: path
        description: A player id.
        schema:
          type: string
        example: p2
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReturnPlayer'
            example: {}
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Returned'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_player`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `table_full`, `player_present`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/back:
    post:
      operationId: back
      summary: Take your seat back from the computer
      tags:
      - Players
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BackMove'
            example: {}
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/say:
    post:
      operationId: say
      summary: Say something to the table
      tags:
      - Players
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Say'
            example:
              text: 🥄
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/host/token:
    post:
      operationId: replaceHostToken
      summary: Get a new host token, revoke the old one, and take the host's role from every player
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      description: For the opener's host token, or the operator's key.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HostToken'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`, `opener_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/transfers:
    post:
      operationId: offerTransfer
      summary: Get a code that moves a seat, or the host's role, to another device
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OfferTransfer'
            example:
              seat: p2
      description: For a player or a host.
      responses:
        '201':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TransferCode'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`, `opener_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_player`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `player_present`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/transfers/redeem:
    post:
      operationId: redeemTransfer
      summary: Use a transfer's code to take over a seat, or to get the host token
      tags:
      - Tables
      security:
      - {}
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RedeemTransfer'
            example:
              code: BCDFGHJK
      description: For anyone.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Redeemed'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_transfer`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `player_present`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/start:
    post:
      operationId: startGame
      summary: Start the game
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartGame'
            example:
              fill_to: 4
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `table_full`, `already_started`, `too_few_players`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/deal:
    post:
      operationId: dealRound
      summary: Deal the next round now
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DealRound'
            example:
              round: 2
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `round_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/pause:
    post:
      operationId: pauseGame
      summary: Pause the game. At a table that has ever been listed publicly, the pause waits for the round to end
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/resume:
    post:
      operationId: resumeGame
      summary: Resume the game
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/rematch:
    post:
      operationId: rematch
      summary: Go back to the lobby with the same players
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayAgain'
            example:
              game_number: 1
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/host/claim:
    post:
      operationId: claimHost
      summary: Become a host, when every host is offline
      tags:
      - Tables
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HostToken'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `host_present`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/games/{game_number}/winner:
    put:
      operationId: setWinner
      summary: Correct the winner of an earlier game that was played with real spoons
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: game_number
        in: path
        description: A game's number.
        schema:
          type: integer
          format: int64
          minimum: 1
        example: 1
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SetWinner'
            example:
              player: p2
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_player`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `player_out`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/clock:
    post:
      operationId: advanceClock
      summary: Move a sandbox table's manual clock
      tags:
      - Tables
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdvanceClock'
            example:
              advance_ms: 250
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/draw:
    post:
      operationId: draw
      summary: Draw from the stock, or from your pile
      tags:
      - Spoons
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawMove'
            example: {}
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `player_out`, `round_over`, `passing_stopped`,
            `hand_full`, `nothing_to_draw`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/pass:
    post:
      operationId: pass
      summary: Pass a card to the left
      tags:
      - Spoons
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PassMove'
            example:
              card: KD
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `player_out`, `round_over`, `card_not_held`,
            `passing_stopped`, `draw_first`, `already_passed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/grab:
    post:
      operationId: grab
      summary: Grab a spoon
      tags:
      - Spoons
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GrabMove'
            example:
              round: 1
              reaction_ms: 312
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GrabOutcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `player_out`, `too_soon`, `spoons_covered`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/peek:
    post:
      operationId: peek
      summary: Look at the covered spoons
      tags:
      - Spoons
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PeekMove'
            example: {}
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `player_out`, `round_over`, `peek_not_ready`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/unpeek:
    post:
      operationId: unpeek
      summary: Stop looking at the covered spoons early
      tags:
      - Spoons
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UnpeekMove'
            example: {}
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `player_out`, `round_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/rounds/{round}/result:
    put:
      operationId: reportResult
      summary: Report or correct how a round with real spoons ended
      tags:
      - Spoons
      security:
      - token: []
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: round
        in: path
        description: A round's number.
        schema:
          type: integer
          format: int64
          minimum: 1
        example: 1
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Report'
            example:
              loser: p2
      description: For a host.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`host_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `no_such_player`, `no_such_round`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `player_out`, `result_final`, `already_reported`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/play:
    post:
      operationId: play
      summary: Play a top card on a centre pile
      tags:
      - Spit
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayMove'
            example:
              slot: 3
              centre: p2
              card: 7H
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `player_out`, `round_over`, `card_not_held`,
            `does_not_fit`, `slot_empty`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/slide:
    post:
      operationId: slide
      summary: Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank
      tags:
      - Spit
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SlideMove'
            example:
              from: 5
              to: 1
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `wrong_round`, `player_out`, `round_over`, `slot_empty`, `slot_taken`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/tables/{id}/slap:
    post:
      operationId: slap
      summary: Slap the smaller centre pile
      tags:
      - Spit
      security:
      - token: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SlapMove'
            example:
              round: 1
              reaction_ms: 312
      description: For a player.
      responses:
        '200':
          description: Done, and stored.
          headers:
            Idempotent-Replayed:
              description: '`true` on a repeat.'
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SlapOutcome'
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: '`players_only`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`, `not_playing`, `paused`, `player_out`, `too_soon`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/admin/tables:
    get:
      operationId: listAllTables
      summary: List every table
      tags:
      - Operator
      security:
      - key: []
      parameters:
      - in: query
        name: game
        schema:
          type: string
          enum:
          - spoons
          - spit
        required: false
      - in: query
        name: limit
        description: 'Tables on a page: 50 unless given, and more than 100 counts as 100.'
        schema:
          type: integer
          minimum: 1
          format: int64
        required: false
      - in: query
        name: cursor
        description: The previous page's `next`.
        schema:
          type: string
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum:
          - lobby
          - playing
          - paused
          - finished
        required: false
      responses:
        '200':
          description: List every table
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableList'
        '400':
          description: '`bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_key`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /v1/admin/tables/{id}:
    delete:
      operationId: closeAnyTable
      summary: Close any table for good
      tags:
      - Operator
      security:
      - key: []
      parameters:
      - name: id
        in: path
        description: The room code. Case, spaces and hyphens do not matter.
        schema:
          type: string
        example: BCDFGH
        required: true
      - name: Idempotency-Key
        in: header
        description: Repeating a request with the same key has no second effect. Without a token, the key must be random and
          at least 22 characters.
        schema:
          type: string
          minLength: 1
          maxLength: 255
      responses:
        '204':
          description: Done, and stored.
        '400':
          description: '`bad_json`, `bad_request`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: '`bad_key`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: '`no_such_table`, `not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: '`too_slow`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`not_allowed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid`, `key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /healthz:
    get:
      operationId: getHealth
      summary: Whether the process answers
      tags:
      - Service
      security:
      - {}
      parameters: []
      responses:
        '200':
          description: Whether the process answers
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether the store takes writes
      tags:
      - Service
      security:
      - {}
      parameters: []
      responses:
        '200':
          description: Whether the store takes writes
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`store_unavailable`, `server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
  /metrics:
    get:
      operationId: getMetrics
      summary: Prometheus metrics, for callers on loopback or with the operator's key
      tags:
      - Service
      security:
      - {}
      - key: []
      parameters: []
      responses:
        '200':
          description: Prometheus metrics, for callers on loopback or with the operator's key
          content:
            text/plain:
              schema:
                type: string
        '401':
          description: '`bad_key`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: '`rate_limited`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
        '503':
          description: '`server_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
          headers:
            Retry-After:
              description: Seconds.
              schema:
                type: integer
                format: int64
webhooks:
  tableEvent:
    post:
      summary: Tell the operator's receiver what happened at a table
      description: 'Sent to `SPOONS_WEBHOOK_URL`, and signed as Standard Webhooks with `SPOONS_WEBHOOK_SECRET`.

        Each message comes at least once, and a table''s messages come in order.'
      tags:
      - Webhooks
      parameters:
      - name: webhook-id
        in: header
        required: true
        description: The same at every delivery of a message.
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        required: true
        description: When this delivery was made, in seconds since 1970.
        schema:
          type: string
      - name: webhook-signature
        in: header
        required: true
        description: One signature for each secret, separated by spaces. Each is `v1,` and a base64 HMAC-SHA256.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookMessage'
      responses:
        2XX:
          description: Received. After any other answer, or none, the message is sent again.
components:
  schemas:
    AddPlayer:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: Required, except for a computer or for someone who is rejoining. 1 to 24 graphemes, in any script;
            unique at the table, ignoring case, width and spacing.
          examples:
          - Ash
        bot:
          type:
          - string
          - 'null'
          enum:
          - easy
          - standard
          - expert
          - null
          description: 'Host only: seats a computer of this level.'
        guest:
          type:
          - boolean
          - 'null'
          description: 'Host only: seats someone who has no device, at a table that only keeps the score.'
        program:
          type:
          - boolean
          - 'null'
          description: Says that a script plays this seat.
        data:
          type:
          - object
          - 'null'
          description: The app's own JSON, 512 bytes at most, replaced whole. Public.
          additionalProperties: {}
        sitting_out:
          type:
          - boolean
          - 'null'
          description: Join without playing. This works even if the table is full or a game is on.
        user:
          type:
          - string
          - 'null'
          description: Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player.
      additionalProperties: false
      description: Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest
    AdvanceClock:
      type: object
      properties:
        advance_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 60000
          description: How far to move the clock. If omitted, the clock moves to the next deadline.
          format: int32
      additionalProperties: false
      description: Move a sandbox table's manual clock
    BackFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - back
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - type
      additionalProperties: false
      description: Take your seat back from the computer
    BackMove:
      type: object
      properties:
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      additionalProperties: false
      description: Take your seat back from the computer
    CardDrawnEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - card_drawn
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        left:
          type: integer
          description: How many cards remain in the stock or pile that it came from.
          format: int64
        card:
          type: string
          examples:
          - 9H
          - 10D
          description: Sent to that player only, and not while they are `blind`.
      required:
      - at
      - left
      - player
      - seq
      - type
      description: A card was drawn or picked up.
    CardPassedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - card_passed
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        to:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null for the trash.
        waiting:
          type: integer
          description: How many cards are now in that pile.
          format: int64
        card:
          type: string
          examples:
          - 9H
          - 10D
          description: Sent to that player only, and not while they are `blind`.
      required:
      - at
      - player
      - seq
      - to
      - type
      - waiting
      description: A card was passed.
    CardPlayedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - card_played
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        slot:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        centre:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: The player whose centre pile it is.
        card:
          type: string
          examples:
          - 9H
          - 10D
        uncovered:
          type:
          - string
          - 'null'
          examples:
          - 9H
          - 10D
          description: The new top card of the slot that `card` left, or null if that slot is empty.
      required:
      - at
      - card
      - centre
      - player
      - seq
      - slot
      - type
      - uncovered
      description: A card went on a centre pile.
    CardSlidEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - card_slid
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        from:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        to:
          type: integer
          minimum: 1
          maximum: 5
          description: An empty slot or, with `stack_equal`, one whose top card has the same rank.
          format: int32
        card:
          type: string
          examples:
          - 9H
          - 10D
        uncovered:
          type:
          - string
          - 'null'
          examples:
          - 9H
          - 10D
          description: The new top card of the slot that `card` left, or null if that slot is empty.
      required:
      - at
      - card
      - from
      - player
      - seq
      - to
      - type
      - uncovered
      description: A card slid into an empty slot, or onto a card of its rank.
    CardsSpatEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - cards_spat
        cards:
          type: object
          description: By player id.
          additionalProperties:
            type: string
            examples:
            - 9H
            - 10D
      required:
      - at
      - cards
      - seq
      - type
      description: Each player who has a spit pile turned its top card onto their centre pile.
    ChangeTable:
      type: object
      properties:
        game:
          type:
          - string
          - 'null'
          enum:
          - spoons
          - spit
          - null
        preset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - party
          - family
          - null
          description: A named set of options. Any `options` that you also send override it.
        options:
          anyOf:
          - $ref: '#/components/schemas/OptionChanges'
          - type: 'null'
        room:
          description: The room settings to change. Any that you omit stay as they are.
          anyOf:
          - $ref: '#/components/schemas/RoomChanges'
          - type: 'null'
        order:
          type:
          - array
          - 'null'
          maxItems: 64
          description: Every player's id, in passing order, including those who sit out.
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
      additionalProperties: false
      description: Change the room settings, reorder the seats or, in the lobby, change the game and its options
    ClientFrame:
      oneOf:
      - $ref: '#/components/schemas/HelloFrame'
      - $ref: '#/components/schemas/PingFrame'
      - $ref: '#/components/schemas/BackFrame'
      - $ref: '#/components/schemas/SayFrame'
      - $ref: '#/components/schemas/DrawFrame'
      - $ref: '#/components/schemas/PassFrame'
      - $ref: '#/components/schemas/GrabFrame'
      - $ref: '#/components/schemas/PeekFrame'
      - $ref: '#/components/schemas/UnpeekFrame'
      - $ref: '#/components/schemas/PlayFrame'
      - $ref: '#/components/schemas/SlideFrame'
      - $ref: '#/components/schemas/SlapFrame'
      discriminator:
        propertyName: type
        mapping:
          hello: '#/components/schemas/HelloFrame'
          ping: '#/components/schemas/PingFrame'
          back: '#/components/schemas/BackFrame'
          say: '#/components/schemas/SayFrame'
          draw: '#/components/schemas/DrawFrame'
          pass: '#/components/schemas/PassFrame'
          grab: '#/components/schemas/GrabFrame'
          peek: '#/components/schemas/PeekFrame'
          unpeek: '#/components/schemas/UnpeekFrame'
          play: '#/components/schemas/PlayFrame'
          slide: '#/components/schemas/SlideFrame'
          slap: '#/components/schemas/SlapFrame'
    CountdownChangedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - countdown_changed
        starts_at:
          type:
          - integer
          - 'null'
          format: int64
      required:
      - at
      - seq
      - starts_at
      - type
      description: The countdown to the next game began, changed or was cancelled, because someone went online or offline.
    Deal:
      type: object
      properties:
        hands:
          type:
          - object
          - 'null'
          description: By player id.
          additionalProperties:
            type: array
            minItems: 4
            maxItems: 4
            items:
              type: string
              examples:
              - 9H
              - 10D
        stock:
          type:
          - array
          - 'null'
          maxItems: 104
          description: Top card first. Unnamed cards are shuffled and go underneath.
          items:
            type: string
            examples:
            - 9H
            - 10D
        dealer:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Who deals. Null is whoever's turn it is.
        cards:
          type:
          - object
          - 'null'
          description: All 52 cards, split in any way between the two players. Each list has slot 1, then slot 2 bottom to
            top, and so on, then the spit pile top first.
          additionalProperties:
            type: array
            maxItems: 52
            items:
              type: string
              examples:
              - 9H
              - 10D
      additionalProperties: false
      description: The cards of one round, in the fields of its game.
    DealRound:
      type: object
      properties:
        round:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The number of the round to deal, so that a repeated request deals only once.
          format: int64
      additionalProperties: false
      description: Deal the next round now
    Departed:
      type: object
      properties:
        id:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
          description: 'Users'' text: never put it in a page as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
          - guest
      required:
      - id
      - kind
      - name
      description: Someone who has left, and whom `return` can bring back.
    DrawFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - draw
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - type
      additionalProperties: false
      description: Draw from the stock, or from your pile
    DrawMove:
      type: object
      properties:
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      additionalProperties: false
      description: Draw from the stock, or from your pile
    Event:
      oneOf:
      - $ref: '#/components/schemas/SaidEvent'
      - $ref: '#/components/schemas/CountdownChangedEvent'
      - $ref: '#/components/schemas/GameReopenedEvent'
      - $ref: '#/components/schemas/HostMovedEvent'
      - $ref: '#/components/schemas/PlayerJoinedEvent'
      - $ref: '#/components/schemas/PlayerRenamedEvent'
      - $ref: '#/components/schemas/PlayerChangedEvent'
      - $ref: '#/components/schemas/PlayerLeftEvent'
      - $ref: '#/components/schemas/PlayerAwayEvent'
      - $ref: '#/components/schemas/PlayerBackEvent'
      - $ref: '#/components/schemas/PlayerOutEvent'
      - $ref: '#/components/schemas/TokenReplacedEvent'
      - $ref: '#/components/schemas/HostClaimedEvent'
      - $ref: '#/components/schemas/HostTokenReplacedEvent'
      - $ref: '#/components/schemas/TableChangedEvent'
      - $ref: '#/components/schemas/GameStartedEvent'
      - $ref: '#/components/schemas/GameResumedEvent'
      - $ref: '#/components/schemas/GamePausedEvent'
      - $ref: '#/components/schemas/PauseAskedEvent'
      - $ref: '#/components/schemas/PauseCalledOffEvent'
      - $ref: '#/components/schemas/GameOverEvent'
      - $ref: '#/components/schemas/WinnerChangedEvent'
      - $ref: '#/components/schemas/RematchEvent'
      - $ref: '#/components/schemas/TableRetiredEvent'
      - $ref: '#/components/schemas/TableClosedEvent'
      - $ref: '#/components/schemas/FumbledEvent'
      - $ref: '#/components/schemas/FumbleOverEvent'
      - $ref: '#/components/schemas/PlayerReturnedEvent'
      - $ref: '#/components/schemas/RoundDealtEvent'
      - $ref: '#/components/schemas/CardDrawnEvent'
      - $ref: '#/components/schemas/CardPassedEvent'
      - $ref: '#/components/schemas/StockRecycledEvent'
      - $ref: '#/components/schemas/SpoonTakenEvent'
      - $ref: '#/components/schemas/GrabQueuedEvent'
      - $ref: '#/components/schemas/PeekStartedEvent'
      - $ref: '#/components/schemas/PeekEndedEvent'
      - $ref: '#/components/schemas/PeekReadyEvent'
      - $ref: '#/components/schemas/RoundEndedEvent'
      - $ref: '#/components/schemas/ResultCorrectedEvent'
      - $ref: '#/components/schemas/ScoreSetEvent'
      - $ref: '#/components/schemas/CardPlayedEvent'
      - $ref: '#/components/schemas/CardSlidEvent'
      - $ref: '#/components/schemas/SpitCalledEvent'
      - $ref: '#/components/schemas/SpitCalledOffEvent'
      - $ref: '#/components/schemas/CardsSpatEvent'
      - $ref: '#/components/schemas/SlapOpenedEvent'
      - $ref: '#/components/schemas/SlapQueuedEvent'
      discriminator:
        propertyName: type
        mapping:
          said: '#/components/schemas/SaidEvent'
          countdown_changed: '#/components/schemas/CountdownChangedEvent'
          game_reopened: '#/components/schemas/GameReopenedEvent'
          host_moved: '#/components/schemas/HostMovedEvent'
          player_joined: '#/components/schemas/PlayerJoinedEvent'
          player_renamed: '#/components/schemas/PlayerRenamedEvent'
          player_changed: '#/components/schemas/PlayerChangedEvent'
          player_left: '#/components/schemas/PlayerLeftEvent'
          player_away: '#/components/schemas/PlayerAwayEvent'
          player_back: '#/components/schemas/PlayerBackEvent'
          player_out: '#/components/schemas/PlayerOutEvent'
          token_replaced: '#/components/schemas/TokenReplacedEvent'
          host_claimed: '#/components/schemas/HostClaimedEvent'
          host_token_replaced: '#/components/schemas/HostTokenReplacedEvent'
          table_changed: '#/components/schemas/TableChangedEvent'
          game_started: '#/components/schemas/GameStartedEvent'
          game_resumed: '#/components/schemas/GameResumedEvent'
          game_paused: '#/components/schemas/GamePausedEvent'
          pause_asked: '#/components/schemas/PauseAskedEvent'
          pause_called_off: '#/components/schemas/PauseCalledOffEvent'
          game_over: '#/components/schemas/GameOverEvent'
          winner_changed: '#/components/schemas/WinnerChangedEvent'
          rematch: '#/components/schemas/RematchEvent'
          table_retired: '#/components/schemas/TableRetiredEvent'
          table_closed: '#/components/schemas/TableClosedEvent'
          fumbled: '#/components/schemas/FumbledEvent'
          fumble_over: '#/components/schemas/FumbleOverEvent'
          player_returned: '#/components/schemas/PlayerReturnedEvent'
          round_dealt: '#/components/schemas/RoundDealtEvent'
          card_drawn: '#/components/schemas/CardDrawnEvent'
          card_passed: '#/components/schemas/CardPassedEvent'
          stock_recycled: '#/components/schemas/StockRecycledEvent'
          spoon_taken: '#/components/schemas/SpoonTakenEvent'
          grab_queued: '#/components/schemas/GrabQueuedEvent'
          peek_started: '#/components/schemas/PeekStartedEvent'
          peek_ended: '#/components/schemas/PeekEndedEvent'
          peek_ready: '#/components/schemas/PeekReadyEvent'
          round_ended: '#/components/schemas/RoundEndedEvent'
          result_corrected: '#/components/schemas/ResultCorrectedEvent'
          score_set: '#/components/schemas/ScoreSetEvent'
          card_played: '#/components/schemas/CardPlayedEvent'
          card_slid: '#/components/schemas/CardSlidEvent'
          spit_called: '#/components/schemas/SpitCalledEvent'
          spit_called_off: '#/components/schemas/SpitCalledOffEvent'
          cards_spat: '#/components/schemas/CardsSpatEvent'
          slap_opened: '#/components/schemas/SlapOpenedEvent'
          slap_queued: '#/components/schemas/SlapQueuedEvent'
    EventPage:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        seq:
          type: integer
          description: The value to send as `after` in the next poll.
          format: int64
        table:
          $ref: '#/components/schemas/View'
        presence:
          $ref: '#/components/schemas/Presence'
      required:
      - events
      - seq
      - table
    EventsFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - events
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        table:
          $ref: '#/components/schemas/View'
        changes:
          type: object
          description: 'With `"views": "changes"`, in place of `table`: the top-level fields of the view that differ from
            what this socket was last sent.'
          additionalProperties: {}
      required:
      - events
      - type
      description: Carries new events, and the view after them.
    FindMatch:
      type: object
      properties:
        name:
          type: string
          description: 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and spacing.
          examples:
          - Ash
        game:
          type:
          - string
          - 'null'
          enum:
          - spoons
          - spit
          - null
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 13
          description: How many players the match seats. The default is four, or the game's maximum if that is lower.
          format: int32
        program:
          type:
          - boolean
          - 'null'
          description: Says that a script plays this seat. Scripts are matched only with other scripts.
        data:
          type:
          - object
          - 'null'
          description: The app's own JSON, 512 bytes at most, replaced whole. Public.
          additionalProperties: {}
        user:
          type:
          - string
          - 'null'
          description: Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player.
        pool:
          type:
          - string
          - 'null'
          description: Up to 64 characters. Callers share a table only if they name the same pool.
      required:
      - name
      additionalProperties: false
      description: Get a seat at a table with strangers who want the same game
    FinishedGame:
      type: object
      properties:
        number:
          type: integer
          format: int64
        game:
          type: string
          enum:
          - spoons
          - spit
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null if nobody won, or if first place is shared.
        started_at:
          type: integer
          format: int64
        ended_at:
          type: integer
          format: int64
        places:
          type: object
          description: Each player's place, where 1 is best. Those who did equally well share a place.
          additionalProperties:
            type: integer
            format: int64
        results:
          type: array
          description: The best first.
          items:
            $ref: '#/components/schemas/PlayerResult'
      required:
      - ended_at
      - game
      - number
      - places
      - results
      - started_at
      - winner
    FumbleOverEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - fumble_over
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: The wait that followed your fumble has ended, so you may grab or slap again.
    FumbledEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - fumbled
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: You grabbed or slapped too early, and must wait a second.
    GameOverEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - game_over
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null if nobody won, or if first place is shared.
        results:
          type: array
          description: The best first. Empty for a game that ended before version 2 of the service.
          items:
            $ref: '#/components/schemas/PlayerResult'
      required:
      - at
      - results
      - seq
      - type
      - winner
      description: The game ended.
    GamePausedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - game_paused
        by:
          type: string
          enum:
          - host
          - idle
      required:
      - at
      - by
      - seq
      - type
      description: The game is paused, and its timers have stopped.
    GameReopenedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - game_reopened
      required:
      - at
      - seq
      - type
      description: A finished game is in play again, because the host corrected its score.
    GameResumedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - game_resumed
      required:
      - at
      - seq
      - type
      description: The game has resumed, and its timers are running again.
    GameStartedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - game_started
      required:
      - at
      - seq
      - type
      description: The game began.
    Grab:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        ms:
          type: integer
          description: The reaction time that the server accepted, in milliseconds after the first spoon was taken.
          format: int64
        spoon:
          type: boolean
          description: Whether the grab took a spoon.
        credit_ms:
          type: integer
          description: The most network delay that this press could be forgiven. Absent from rounds played on version 1.
          format: int64
      required:
      - ms
      - player
      - spoon
      description: One player's grab in the race for the spoons.
    GrabFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - grab
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        round:
          type: integer
          minimum: 0
          description: The round that the press is meant for, so that a delayed one does no harm.
          format: int64
        reaction_ms:
          type:
          - number
          - 'null'
          format: double
          examples:
          - 312
          description: The time that your client measured, from showing the race's start to the press. Fractions are rounded.
      required:
      - round
      - type
      additionalProperties: false
      description: Grab a spoon
    GrabMove:
      type: object
      properties:
        round:
          type: integer
          minimum: 0
          description: The round that the press is meant for, so that a delayed one does no harm.
          format: int64
        reaction_ms:
          type:
          - number
          - 'null'
          format: double
          examples:
          - 312
          description: The time that your client measured, from showing the race's start to the press. Fractions are rounded.
      required:
      - round
      additionalProperties: false
      description: Grab a spoon
    GrabOutcome:
      type: object
      properties:
        result:
          type: string
          enum:
          - taken
          - queued
          - late
          - false_grab
          - fumbled
        table:
          $ref: '#/components/schemas/View'
      required:
      - result
      - table
    GrabQueuedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - grab_queued
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: Your grab was received, and is waiting for the race to be decided.
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
    HeartbeatFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - heartbeat
        seq:
          type: integer
          format: int64
        now:
          type: integer
          format: int64
      required:
      - now
      - seq
      - type
      description: Shows that the connection is alive. The server sends it after 5 seconds of silence, and in answer to a
        ping.
    HelloFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - hello
        token:
          type:
          - string
          - 'null'
          description: A token, or the operator's key. Without one, you are a spectator.
        after:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'To resume after a disconnection: the last `seq` that you got.'
          format: int64
        views:
          description: False leaves the view out of `events` frames. `changes` sends only its top-level fields that have changed.
          oneOf:
          - type: boolean
          - type: string
            enum:
            - changes
          - type: 'null'
        presence:
          type:
          - boolean
          - 'null'
          description: 'Asks for `presence` frames: one at once, and then at most one a second.'
      required:
      - type
      additionalProperties: false
      description: Opens the conversation. The client must send it first, within 5 seconds of connecting.
    HostClaimedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - host_claimed
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: A player has made themselves a host, since every host was offline.
    HostMovedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - host_moved
      required:
      - at
      - seq
      - type
      description: Another device has got the host token, by redeeming a transfer's code.
    HostPresence:
      type: object
      properties:
        online:
          type: boolean
          description: Whether the host token, or any player who is a host, is online.
      required:
      - online
    HostToken:
      type: object
      properties:
        host_token:
          type: string
          description: When a player claims the host's role, this is that player's own token.
      required:
      - host_token
    HostTokenReplacedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - host_token_replaced
      required:
      - at
      - seq
      - type
      description: There is a new host token. The old one no longer works, and no player is a host any more.
    LegalPlay:
      type: object
      properties:
        slot:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        centre:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: The player whose centre pile it is.
      required:
      - centre
      - slot
    LegalSlide:
      type: object
      properties:
        from:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        to:
          type: integer
          minimum: 1
          maximum: 5
          description: An empty slot or, with `stack_equal`, one whose top card has the same rank.
          format: int32
      required:
      - from
      - to
    Matched:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        token:
          type: string
        table:
          $ref: '#/components/schemas/View'
      required:
      - player
      - table
      - token
    OfferTransfer:
      type: object
      properties:
        seat:
          type: string
          examples:
          - p2
          description: A player id, or `host`. Only a host can name another's seat.
        join_url:
          type:
          - string
          - 'null'
          description: Your own front end's URL, with `{id}` for the room code. Used only for this answer's `url` and `qr`.
      required:
      - seat
      additionalProperties: false
      description: Get a code that moves a seat, or the host's role, to another device
    OpenTable:
      type: object
      properties:
        game:
          type:
          - string
          - 'null'
          enum:
          - spoons
          - spit
          - null
        preset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - party
          - family
          - null
          description: A named set of options. Any `options` that you also send override it.
        options:
          anyOf:
          - $ref: '#/components/schemas/OptionChanges'
          - type: 'null'
        room:
          description: The room settings to change. Any that you omit stay as they are.
          anyOf:
          - $ref: '#/components/schemas/RoomChanges'
          - type: 'null'
        name:
          type:
          - string
          - 'null'
          description: Seats you as `p1`. 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and
            spacing.
          examples:
          - Ash
        program:
          type:
          - boolean
          - 'null'
          description: Says that a script plays this seat.
        data:
          type:
          - object
          - 'null'
          description: The app's own JSON, 512 bytes at most, replaced whole. Public.
          additionalProperties: {}
        user:
          type:
          - string
          - 'null'
          description: Your own id for this person, up to 128 bytes. Needs the operator's key. At a table, one id is one player.
        bots:
          type:
          - array
          - 'null'
          maxItems: 64
          description: Seats one computer for each level in the list.
          items:
            type: string
            enum:
            - easy
            - standard
            - expert
        start:
          type:
          - boolean
          - 'null'
          description: Starts the game at once.
        join_url:
          type:
          - string
          - 'null'
          description: Your own front end's URL, with `{id}` for the room code.
        sandbox:
          anyOf:
          - $ref: '#/components/schemas/SandboxRequest'
          - type: 'null'
      additionalProperties: false
      description: Open a table
    Opened:
      type: object
      properties:
        host_token:
          type: string
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        token:
          type: string
        table:
          $ref: '#/components/schemas/View'
      required:
      - host_token
      - table
      description: A new table. If the request gave a `name`, `table` is that player's view. Otherwise it is the host's view.
    OptionChanges:
      type: object
      properties:
        pickup:
          type:
          - string
          - 'null'
          enum:
          - auto
          - manual
          - null
          description: '`auto`: a passed card is picked up for you. The dealer must `draw`.'
        pile_order:
          type:
          - string
          - 'null'
          enum:
          - oldest
          - newest
          - null
          description: Which of the cards passed to you is drawn first.
        passing_stops:
          type:
          - boolean
          - 'null'
          description: Passing stops when the first spoon goes.
        false_grab:
          type:
          - string
          - 'null'
          enum:
          - letter
          - fumble
          - null
          description: What a grab without four of a kind costs.
        alert:
          type:
          - string
          - 'null'
          enum:
          - loud
          - silent
          - null
          description: Whether clients flash and sound for the first spoon.
        grab_gesture:
          type:
          - string
          - 'null'
          enum:
          - tap
          - drag
          - null
          description: How clients should have players grab a spoon.
        decks:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2
          description: Null means one deck, or two with 12 or more players.
          format: int32
        word:
          type:
          - string
          - 'null'
          examples:
          - PIG
          description: 1 to 12 letters. Whoever spells it is out.
        spoons:
          type:
          - string
          - 'null'
          enum:
          - screen
          - table
          - null
          description: '`table`: the spoons are real, and the host reports each round.'
        cards:
          type:
          - string
          - 'null'
          enum:
          - screen
          - table
          - null
          description: '`table`: the cards are real too, and the service keeps the score.'
        peek:
          type:
          - boolean
          - 'null'
          description: The spoons are covered, and players look for 2 s at a time.
        late_join:
          type:
          - boolean
          - 'null'
          description: Players may join a game in progress.
        ends:
          type:
          - string
          - 'null'
          enum:
          - last_in
          - first_out
          - null
          description: '`first_out`: the game ends when someone spells the word, and the fewest letters win.'
        next_dealer:
          type:
          - string
          - 'null'
          enum:
          - left
          - loser
          - null
          description: Who deals after someone takes a letter.
        stock:
          type:
          - boolean
          - 'null'
          description: 'False plays the variant Pig: the pack has one rank for each player, and all of it is dealt. Everyone
            passes one of their four cards, and then all pick up at once.'
        wrap:
          type:
          - boolean
          - 'null'
          description: Ace and king are adjacent.
        stack_equal:
          type:
          - boolean
          - 'null'
          description: A player may also slide a top card onto another of theirs of the same rank.
        spit_ms:
          type:
          - integer
          - 'null'
          minimum: 100
          maximum: 10000
          description: The delay between `spit_called` and the spit.
          format: int32
        max_rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: After this many rounds, whoever holds fewer cards wins.
          format: int32
        idle_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 600000
          description: 'How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000.'
          format: int32
        next_round_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 60000
          description: The wait between a round's result and the next deal.
          format: int32
        lag_credit_ms:
          type:
          - integer
          - 'null'
          minimum: 150
          maximum: 1000
          description: The most network delay that a race forgives, or that `level_lag` evens out.
          format: int32
        level_lag:
          type:
          - boolean
          - 'null'
          description: Delays each person's card moves, as if everyone had the connection of the slowest player still in.
        min_move_ms:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2000
          description: The least time between one player's passes, plays or slides. An early one is delayed, not refused.
          format: int32
        min_reaction_ms:
          type:
          - integer
          - 'null'
          minimum: 100
          maximum: 1000
          description: The shortest reaction time that a race accepts. A quicker grab or slap counts as this.
          format: int32
      additionalProperties: false
      description: Any of the options of the table's game.
    Outcome:
      type: object
      properties:
        result:
          type: string
          enum:
          - ok
        table:
          $ref: '#/components/schemas/View'
      required:
      - result
      - table
    PassFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - pass
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        card:
          type: string
          examples:
          - 9H
          - 10D
          description: Also takes `9h`, `TD` and `10♦`.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - card
      - type
      additionalProperties: false
      description: Pass a card to the left
    PassMove:
      type: object
      properties:
        card:
          type: string
          examples:
          - 9H
          - 10D
          description: Also takes `9h`, `TD` and `10♦`.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - card
      additionalProperties: false
      description: Pass a card to the left
    PauseAskedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - pause_asked
      required:
      - at
      - seq
      - type
      description: At a table of strangers, a host has asked for a pause. It begins when the round ends.
    PauseCalledOffEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - pause_called_off
      required:
      - at
      - seq
      - type
      description: A host cancelled a pause that was waiting for the round to end.
    Peek:
      type: object
      properties:
        until:
          type:
          - integer
          - 'null'
          description: When your look at the spoons ends; null if you are not looking.
          format: int64
        ready_at:
          type:
          - integer
          - 'null'
          description: When you may look again; null if you may now.
          format: int64
      required:
      - ready_at
      - until
    PeekEndedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - peek_ended
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: Your look at the covered spoons is over.
    PeekFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - peek
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - type
      additionalProperties: false
      description: Look at the covered spoons
    PeekMove:
      type: object
      properties:
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      additionalProperties: false
      description: Look at the covered spoons
    PeekReadyEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - peek_ready
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: You may look at the covered spoons again.
    PeekStartedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - peek_started
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        spoons:
          $ref: '#/components/schemas/Spoons'
      required:
      - at
      - player
      - seq
      - spoons
      - type
      description: You began to look at the covered spoons.
    Pile:
      type: object
      properties:
        top:
          type:
          - string
          - 'null'
          examples:
          - 9H
          - 10D
        count:
          type: integer
          format: int64
        face_up:
          type: integer
          description: 'With `stack_equal`: how many cards are face up, if more than one.'
          format: int64
      required:
      - count
      - top
    PingFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - ping
      required:
      - type
      additionalProperties: false
      description: Asks for a heartbeat.
    PlayAgain:
      type: object
      properties:
        game_number:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The number of the game to end, so that a repeated request cannot end the next game.
          format: int64
      additionalProperties: false
      description: Go back to the lobby with the same players
    PlayFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - play
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        slot:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        centre:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: The player whose centre pile it is.
        card:
          type:
          - string
          - 'null'
          examples:
          - 9H
          - 10D
          description: If given, the play is refused unless this card is on top of the slot.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - centre
      - slot
      - type
      additionalProperties: false
      description: Play a top card on a centre pile
    PlayMove:
      type: object
      properties:
        slot:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        centre:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: The player whose centre pile it is.
        card:
          type:
          - string
          - 'null'
          examples:
          - 9H
          - 10D
          description: If given, the play is refused unless this card is on top of the slot.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - centre
      - slot
      additionalProperties: false
      description: Play a top card on a centre pile
    Player:
      anyOf:
      - $ref: '#/components/schemas/SpoonsPlayer'
      - $ref: '#/components/schemas/SpitPlayer'
    PlayerAwayEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_away
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: A computer is standing in for a person.
    PlayerBackEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_back
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: A person has taken their seat back.
    PlayerChangedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_changed
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        ready:
          type: boolean
        data:
          type: object
          additionalProperties: {}
        sitting_out:
          type: boolean
        host:
          type: boolean
      required:
      - at
      - data
      - host
      - player
      - ready
      - seq
      - sitting_out
      - type
      description: A player's `ready`, `data`, `sitting_out` or `host` changed.
    PlayerJoinedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_joined
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
      required:
      - at
      - name
      - player
      - seq
      - type
      description: A player joined the table. Someone who has been at the table before gets the same id again.
    PlayerLeftEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_left
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: A player left or was removed.
    PlayerOutEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_out
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: A player is out of the game.
    PlayerPresence:
      type: object
      properties:
        online:
          type: boolean
        rtt_ms:
          type:
          - integer
          - 'null'
          description: The player's round trip, as the server measured it on their socket or long polls.
          format: int64
      required:
      - online
      - rtt_ms
    PlayerRenamedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_renamed
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
      required:
      - at
      - name
      - player
      - seq
      - type
      description: A player has a new name.
    PlayerResult:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
          description: 'Users'' text: never put it in a page as HTML.'
        place:
          type: integer
          description: The player's place, where 1 is best. Those who did equally well share a place.
          format: int64
        won:
          type: boolean
          description: Whether the standings count it as a win.
        forfeit:
          type: boolean
          description: The player left, or was removed, while still in the game.
        rounds_away:
          type: integer
          description: The number of rounds in which a computer moved for the player.
          format: int64
      required:
      - forfeit
      - name
      - place
      - player
      - rounds_away
      - won
      description: How one player did in a game.
    PlayerReturnedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - player_returned
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: Someone who left during this game is back. With real spoons they play on; otherwise their forfeit stands.
    PlayerStanding:
      type: object
      properties:
        id:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
          description: 'Their latest name. Users'' text: never put it in a page as HTML.'
        games:
          type: integer
          format: int64
        wins:
          type: integer
          format: int64
        forfeits:
          type: integer
          description: How many games the player left while still in them.
          format: int64
        wins_with_rounds_away:
          type: integer
          description: How many of the player's wins included moves that a computer made for them.
          format: int64
      required:
      - forfeits
      - games
      - id
      - name
      - wins
      - wins_with_rounds_away
    Presence:
      type: object
      properties:
        players:
          type: object
          description: The people at the table, by id. Computers and guests are left out.
          additionalProperties:
            $ref: '#/components/schemas/PlayerPresence'
        host:
          $ref: '#/components/schemas/HostPresence'
        spectators:
          type: integer
          format: int64
      required:
      - host
      - players
      - spectators
      description: Who is connected. It is not part of the view, and changes no `seq`.
    PresenceFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - presence
        presence:
          $ref: '#/components/schemas/Presence'
      required:
      - presence
      - type
      description: Says who is connected. It is sent only to a socket whose hello asked for presence.
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          format: int64
        code:
          type: string
          enum:
          - bad_json
          - bad_request
          - bad_token
          - bad_key
          - host_only
          - opener_only
          - players_only
          - no_such_table
          - no_such_player
          - no_such_round
          - no_such_transfer
          - not_found
          - method_not_allowed
          - too_slow
          - not_allowed
          - table_full
          - table_locked
          - host_present
          - player_present
          - already_started
          - name_taken
          - too_few_players
          - not_playing
          - paused
          - wrong_round
          - player_out
          - round_over
          - round_not_over
          - card_not_held
          - too_soon
          - passing_stopped
          - hand_full
          - nothing_to_draw
          - draw_first
          - already_passed
          - spoons_covered
          - peek_not_ready
          - result_final
          - already_reported
          - does_not_fit
          - slot_empty
          - slot_taken
          - too_far_behind
          - too_large
          - invalid
          - key_reused
          - rate_limited
          - internal_error
          - store_unavailable
          - server_full
          description: Identifies the error. Codes do not change, but later versions may add more.
        detail:
          type: string
          description: What to do about it.
        errors:
          type: object
          description: 'With status 422: the error messages for each field.'
          additionalProperties:
            type: array
            items:
              type: string
        retry_after:
          type: integer
          description: Seconds, as in the `Retry-After` header.
          format: int64
      required:
      - code
      - detail
      - status
      - title
      - type
      description: An error, in the Problem Details format of RFC 9457.
    RedeemTransfer:
      type: object
      properties:
        code:
          type: string
          maxLength: 64
          description: Case, spaces and hyphens do not matter.
      required:
      - code
      additionalProperties: false
      description: Use a transfer's code to take over a seat, or to get the host token
    Redeemed:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        token:
          type: string
        host_token:
          type: string
      description: A seat's transfer code gives `player` and `token`. A code for the host's role gives `host_token`.
    RematchEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - rematch
      required:
      - at
      - seq
      - type
      description: The table is back in the lobby.
    RenamePlayer:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: 1 to 24 graphemes, in any script; unique at the table, ignoring case, width and spacing.
          examples:
          - Ash
        ready:
          type:
          - boolean
          - 'null'
          description: Being ready also ends sitting out.
        data:
          type:
          - object
          - 'null'
          description: The app's own JSON, 512 bytes at most, replaced whole. Public.
          additionalProperties: {}
        sitting_out:
          type:
          - boolean
          - 'null'
          description: While this is set, the player is left out of any game that starts.
        host:
          type:
          - boolean
          - 'null'
          description: 'Host only: makes this player a host, using their own token.'
        letters:
          type:
          - integer
          - 'null'
          minimum: 0
          description: 'Host only, with real spoons: sets the player''s letter count.'
          format: int64
      additionalProperties: false
      description: Rename a player, or change whether they are ready, sitting out or a host
    Replay:
      type: object
      properties:
        number:
          type: integer
          format: int64
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        deal:
          $ref: '#/components/schemas/Deal'
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        result:
          description: The round's result, including any corrections.
          $ref: '#/components/schemas/RoundResult'
        corrections:
          type: array
          description: The `result_corrected` events about this round.
          items:
            $ref: '#/components/schemas/Event'
      required:
      - corrections
      - deal
      - events
      - number
      - result
      - sandbox
      description: A finished round with every card shown. Its events are numbered from 1.
    ReplyFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - reply
        id:
          examples:
          - 7
          description: The `id` of the frame that is answered, or null.
        result:
          type: string
          enum:
          - ok
          - taken
          - queued
          - late
          - false_grab
          - fumbled
        seq:
          type: integer
          format: int64
        replayed:
          type: boolean
          description: True for a retry, which gets the original result.
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - type
      description: Answers a client's frame, after the events that the frame caused. It has `result` and `seq`, or `error`.
    Report:
      type: object
      properties:
        loser:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Who takes the letter, or null for a void round.
        reason:
          type:
          - string
          - 'null'
          enum:
          - no_spoon
          - false_grab
          - void
          - null
          description: '`no_spoon` unless given. A round without a loser is `void`.'
        correct:
          type:
          - boolean
          - 'null'
          description: Must be true to replace a result that the round already has.
        was:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: 'With `correct`: the loser that you last saw, or null for none. The correction is refused if the round''s
            loser is now neither this nor `loser`.'
      required:
      - loser
      additionalProperties: false
      description: Report or correct how a round with real spoons ended
    ResultCorrectedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - result_corrected
        round:
          type: integer
          format: int64
        result:
          $ref: '#/components/schemas/SpoonsResult'
      required:
      - at
      - result
      - round
      - seq
      - type
      description: The host corrected the result of a round.
    ReturnPlayer:
      type: object
      properties:
        join_url:
          type:
          - string
          - 'null'
          description: Your own front end's URL, with `{id}` for the room code. Used only for this answer's `url` and `qr`.
      additionalProperties: false
      description: Bring back someone who left. During a game, this works only with real spoons
    Returned:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        transfer:
          description: A code for the player's device. Null for a guest or a computer.
          anyOf:
          - $ref: '#/components/schemas/TransferCode'
          - type: 'null'
      required:
      - player
      - transfer
    Room:
      type: object
      properties:
        title:
          type:
          - string
          - 'null'
          examples:
          - Friday night
          description: Text typed by a user, of up to 60 characters.
        locked:
          type: boolean
          description: Nobody can join. A host can still seat computers and guests, and the operator's key can seat anyone.
        max_players:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 26
          description: The most players that the table seats. Null means the game's own limit.
          format: int32
        auto_start:
          type: boolean
          description: A game starts when everyone is ready, or 15 s after more than half of the people present are ready.
        host_claim_ms:
          type:
          - integer
          - 'null'
          minimum: 5000
          maximum: 600000
          description: How long every host must be offline before a player can take over. Null means that nobody can.
          format: int32
        chat:
          type: string
          enum:
          - 'off'
          - emoji
          - text
          description: '`emoji` allows one emoji per message, and `text` up to 140 characters.'
        data:
          type: object
          description: The app's own JSON, 1 KiB at most, replaced whole. Public.
          additionalProperties: {}
        listed:
          type: boolean
          description: Lists the table publicly while someone is online at it. Once listed, it stays a table of strangers,
            which limits what its host can do.
        private:
          type: boolean
          description: A caller with neither a token nor the operator's key gets `no_such_table`.
      required:
      - auto_start
      - chat
      - data
      - host_claim_ms
      - listed
      - locked
      - max_players
      - private
      - title
      description: Who may join a table, how its games start, and what its people may say.
    RoomChanges:
      type: object
      properties:
        title:
          type:
          - string
          - 'null'
          examples:
          - Friday night
          description: Text typed by a user, of up to 60 characters.
        locked:
          type:
          - boolean
          - 'null'
          description: Nobody can join. A host can still seat computers and guests, and the operator's key can seat anyone.
        max_players:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 26
          description: The most players that the table seats. Null means the game's own limit.
          format: int32
        auto_start:
          type:
          - boolean
          - 'null'
          description: A game starts when everyone is ready, or 15 s after more than half of the people present are ready.
        host_claim_ms:
          type:
          - integer
          - 'null'
          minimum: 5000
          maximum: 600000
          description: How long every host must be offline before a player can take over. Null means that nobody can.
          format: int32
        chat:
          type:
          - string
          - 'null'
          enum:
          - 'off'
          - emoji
          - text
          - null
          description: '`emoji` allows one emoji per message, and `text` up to 140 characters.'
        data:
          type:
          - object
          - 'null'
          description: The app's own JSON, 1 KiB at most, replaced whole. Public.
          additionalProperties: {}
        listed:
          type:
          - boolean
          - 'null'
          description: Lists the table publicly while someone is online at it. Once listed, it stays a table of strangers,
            which limits what its host can do.
        private:
          type:
          - boolean
          - 'null'
          description: A caller with neither a token nor the operator's key gets `no_such_table`.
      additionalProperties: false
      description: Who may join a table, how its games start, and what its people may say.
    Round:
      oneOf:
      - $ref: '#/components/schemas/SpoonsRound'
      - $ref: '#/components/schemas/SpitRound'
      description: A round of any game.
    RoundDealtEvent:
      oneOf:
      - $ref: '#/components/schemas/SpoonsRoundDealtEvent'
      - $ref: '#/components/schemas/SpitRoundDealtEvent'
      description: A round began.
    RoundEndedEvent:
      oneOf:
      - $ref: '#/components/schemas/SpoonsRoundEndedEvent'
      - $ref: '#/components/schemas/SpitRoundEndedEvent'
      description: A round ended.
    RoundResult:
      oneOf:
      - $ref: '#/components/schemas/SpoonsResult'
      - $ref: '#/components/schemas/SpitResult'
      description: How a round ended.
    SaidEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - said
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        text:
          type: string
          description: 'Users'' text: never put it in a page as HTML.'
      required:
      - at
      - player
      - seq
      - text
      - type
      description: A player said something. A lone emoji is public. Other text goes only to hosts and to the players seated
        then.
    SandboxRequest:
      type: object
      properties:
        seed:
          type:
          - integer
          - 'null'
          description: The same seed and commands give the same game.
          format: int64
        deals:
          type:
          - array
          - 'null'
          description: The cards to deal in each round, starting with round 1.
          items:
            $ref: '#/components/schemas/Deal'
        clock:
          type:
          - string
          - 'null'
          enum:
          - real
          - manual
          - null
          description: '`manual`: time moves only by `POST clock`.'
        rtt_ms:
          type:
          - object
          - 'null'
          description: Round-trip times to assume, by player id. Only for a manual clock, where none is measured.
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 60000
            format: int32
          maxProperties: 64
      additionalProperties: false
      description: Makes a table for testing, with known deals or a clock that the caller moves.
    Say:
      type: object
      properties:
        text:
          type: string
          description: 'One emoji, or with `chat: text` up to 140 characters.'
      required:
      - text
      additionalProperties: false
      description: Say something to the table
    SayFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - say
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        text:
          type: string
          description: 'One emoji, or with `chat: text` up to 140 characters.'
      required:
      - text
      - type
      additionalProperties: false
      description: Say something to the table
    ScoreSetEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - score_set
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        letters:
          type: string
          description: The player's letters now.
        change:
          type: integer
          description: How many letters the player gained. Negative if letters were taken away.
          format: int64
        after_round:
          type:
          - integer
          - 'null'
          description: The number of the game's latest finished round, or null if there is none.
          format: int64
      required:
      - after_round
      - at
      - change
      - letters
      - player
      - seq
      - type
      description: The host set a player's score.
    Scorecard:
      oneOf:
      - $ref: '#/components/schemas/SpoonsScorecard'
      - $ref: '#/components/schemas/SpitScorecard'
      discriminator:
        propertyName: game
        mapping:
          spoons: '#/components/schemas/SpoonsScorecard'
          spit: '#/components/schemas/SpitScorecard'
    Seated:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        token:
          type: string
        table:
          $ref: '#/components/schemas/View'
      required:
      - player
      - table
      description: The player who was seated. `token` is left out for a computer or a guest.
    ServerFrame:
      oneOf:
      - $ref: '#/components/schemas/SnapshotFrame'
      - $ref: '#/components/schemas/EventsFrame'
      - $ref: '#/components/schemas/ReplyFrame'
      - $ref: '#/components/schemas/HeartbeatFrame'
      - $ref: '#/components/schemas/PresenceFrame'
      discriminator:
        propertyName: type
        mapping:
          snapshot: '#/components/schemas/SnapshotFrame'
          events: '#/components/schemas/EventsFrame'
          reply: '#/components/schemas/ReplyFrame'
          heartbeat: '#/components/schemas/HeartbeatFrame'
          presence: '#/components/schemas/PresenceFrame'
    SetWinner:
      type: object
      properties:
        player:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: The new winner, who swaps places with the old one. Null means that nobody won.
      required:
      - player
      additionalProperties: false
      description: Correct the winner of an earlier game that was played with real spoons
    Slap:
      type: object
      properties:
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        ms:
          type: integer
          description: The reaction time that the server accepted, in milliseconds after the race began.
          format: int64
        credit_ms:
          type: integer
          description: The most network delay that this press could be forgiven. Absent from rounds played on version 1.
          format: int64
      required:
      - ms
      - player
      description: One player's slap in the race for the smaller pile.
    SlapFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - slap
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        round:
          type: integer
          minimum: 0
          description: The round that the press is meant for, so that a delayed one does no harm.
          format: int64
        reaction_ms:
          type:
          - number
          - 'null'
          format: double
          examples:
          - 312
          description: The time that your client measured, from showing the race's start to the press. Fractions are rounded.
      required:
      - round
      - type
      additionalProperties: false
      description: Slap the smaller centre pile
    SlapMove:
      type: object
      properties:
        round:
          type: integer
          minimum: 0
          description: The round that the press is meant for, so that a delayed one does no harm.
          format: int64
        reaction_ms:
          type:
          - number
          - 'null'
          format: double
          examples:
          - 312
          description: The time that your client measured, from showing the race's start to the press. Fractions are rounded.
      required:
      - round
      additionalProperties: false
      description: Slap the smaller centre pile
    SlapOpenedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - slap_opened
      required:
      - at
      - seq
      - type
      description: No more cards can be played in this round, so the race to slap a centre pile has begun.
    SlapOutcome:
      type: object
      properties:
        result:
          type: string
          enum:
          - queued
          - late
          - fumbled
        table:
          $ref: '#/components/schemas/View'
      required:
      - result
      - table
    SlapQueuedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - slap_queued
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: Your slap was received, and is waiting for the race to be decided.
    SlideFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - slide
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        from:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        to:
          type: integer
          minimum: 1
          maximum: 5
          description: An empty slot or, with `stack_equal`, one whose top card has the same rank.
          format: int32
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - from
      - to
      - type
      additionalProperties: false
      description: Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank
    SlideMove:
      type: object
      properties:
        from:
          type: integer
          minimum: 1
          maximum: 5
          format: int32
        to:
          type: integer
          minimum: 1
          maximum: 5
          description: An empty slot or, with `stack_equal`, one whose top card has the same rank.
          format: int32
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - from
      - to
      additionalProperties: false
      description: Slide a top card into an empty slot or, with `stack_equal`, onto a card of its rank
    SnapshotFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - snapshot
        table:
          $ref: '#/components/schemas/View'
      required:
      - table
      - type
      description: Carries the whole view. It answers a hello that cannot resume, and is resent if the store loses recent
        events.
    SpitCalledEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - spit_called
        spit_at:
          type: integer
          format: int64
      required:
      - at
      - seq
      - spit_at
      - type
      description: Neither player can play, so at `spit_at` each will turn a spit card onto their centre pile.
    SpitCalledOffEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - spit_called_off
      required:
      - at
      - seq
      - type
      description: The coming spit is cancelled, because a slide made a play possible.
    SpitOptions:
      type: object
      properties:
        idle_ms:
          type: integer
          minimum: 0
          maximum: 600000
          description: 'How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000.'
          format: int32
        next_round_ms:
          type: integer
          minimum: 0
          maximum: 60000
          description: The wait between a round's result and the next deal.
          format: int32
        lag_credit_ms:
          type: integer
          minimum: 150
          maximum: 1000
          description: The most network delay that a race forgives, or that `level_lag` evens out.
          format: int32
        level_lag:
          type: boolean
          description: Delays each person's card moves, as if everyone had the connection of the slowest player still in.
        min_move_ms:
          type: integer
          minimum: 0
          maximum: 2000
          description: The least time between one player's passes, plays or slides. An early one is delayed, not refused.
          format: int32
        min_reaction_ms:
          type: integer
          minimum: 100
          maximum: 1000
          description: The shortest reaction time that a race accepts. A quicker grab or slap counts as this.
          format: int32
        wrap:
          type: boolean
          description: Ace and king are adjacent.
        stack_equal:
          type: boolean
          description: A player may also slide a top card onto another of theirs of the same rank.
        spit_ms:
          type: integer
          minimum: 100
          maximum: 10000
          description: The delay between `spit_called` and the spit.
          format: int32
        max_rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: After this many rounds, whoever holds fewer cards wins.
          format: int32
      required:
      - idle_ms
      - lag_credit_ms
      - level_lag
      - max_rounds
      - min_move_ms
      - min_reaction_ms
      - next_round_ms
      - spit_ms
      - stack_equal
      - wrap
    SpitPlayer:
      type: object
      properties:
        id:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
          description: 'Users'' text: never put it in a page as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
          - guest
        level:
          type:
          - string
          - 'null'
          enum:
          - easy
          - standard
          - expert
          - null
          description: How well a computer plays. Null for a person.
        out:
          type: boolean
          description: Eliminated from the current game, or not taking part in it.
        away:
          type: boolean
          description: A computer is standing in.
        left:
          type: boolean
        ready:
          type: boolean
        program:
          type: boolean
          description: The player said, on joining, that a script plays this seat.
        data:
          type: object
          description: The app's own JSON object.
          additionalProperties: {}
        sitting_out:
          type: boolean
          description: While this is set, the player is left out of any game that starts.
        host:
          type: boolean
          description: The player is a host, and can send a host's commands with their own token.
        benched:
          type: boolean
          description: The player is at the table, but is not taking part in the current game.
        forfeit:
          type: boolean
          description: They left the current game while they were still in it.
        user:
          type:
          - string
          - 'null'
          description: The operator's own id for the player. Sent only to a caller with the operator's key.
      required:
      - away
      - benched
      - data
      - forfeit
      - host
      - id
      - kind
      - left
      - level
      - name
      - out
      - program
      - ready
      - sitting_out
    SpitResult:
      type: object
      properties:
        reason:
          type: string
          enum:
          - slap
          - outright
          - void
          description: '`outright`: a player who was dealt no spit pile emptied their slots, and so won the game.'
        cleared:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Whose slots were emptied.
        claimed_by:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Who slapped first.
        slaps:
          type: array
          items:
            $ref: '#/components/schemas/Slap'
        cards:
          type: object
          description: How many cards each player holds after the round.
          additionalProperties:
            type: integer
            format: int64
      required:
      - cards
      - claimed_by
      - cleared
      - reason
      - slaps
      description: How a round of Spit ended.
    SpitRound:
      type: object
      properties:
        number:
          type: integer
          description: The round's number, which does not restart with each game. Commands name a round by it.
          format: int64
        in_game:
          type: integer
          description: The round's number within its game, counting from 1.
          format: int64
        next_round_at:
          type:
          - integer
          - 'null'
          format: int64
        phase:
          type: string
          enum:
          - playing
          - slap
          - over
          x-race-phase: slap
        spit_at:
          type:
          - integer
          - 'null'
          description: When the players' next spit cards will be turned over, or null.
          format: int64
        seats:
          type: object
          description: By player id.
          additionalProperties:
            $ref: '#/components/schemas/SpitSeat'
        centre:
          type: object
          description: By player id.
          additionalProperties:
            $ref: '#/components/schemas/Pile'
        result:
          anyOf:
          - $ref: '#/components/schemas/SpitResult'
          - type: 'null'
      required:
      - centre
      - in_game
      - next_round_at
      - number
      - phase
      - result
      - seats
      - spit_at
      description: A round of Spit.
    SpitRoundDealtEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - round_dealt
        round:
          type: integer
          format: int64
        dealer:
          type: array
          items:
            type: string
          maxItems: 0
          not: {}
          x-absent: true
          description: 'Forbidden here: only another game has this field. Its type is for generated clients, which ignore
            `not`.'
      required:
      - at
      - round
      - seq
      - type
      description: A round began.
    SpitRoundEndedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - round_ended
        round:
          type: integer
          format: int64
        result:
          $ref: '#/components/schemas/SpitResult'
      required:
      - at
      - result
      - round
      - seq
      - type
      description: A round ended.
    SpitScorecard:
      type: object
      properties:
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        kept_until:
          type: integer
          description: The table is kept at least until this time, unless it is closed. Each use of the table makes it later.
          format: int64
        game:
          type: string
          enum:
          - spit
        game_number:
          type: integer
          format: int64
        players:
          type: array
          description: Those who took part.
          items:
            $ref: '#/components/schemas/SpitPlayer'
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        winner_was:
          type:
          - array
          - 'null'
          description: The original winners, if the host has since corrected the winner.
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
        host_scored:
          type: boolean
          description: The host reported the game's rounds, and can correct its winner even after a rematch.
        results:
          type: array
          description: The best first. Empty until the game is over.
          items:
            $ref: '#/components/schemas/PlayerResult'
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/SpitScorecardRound'
        adjustments:
          type: array
          description: The game's `score_set` events.
          items:
            $ref: '#/components/schemas/Event'
      required:
      - adjustments
      - game
      - game_number
      - host_scored
      - kept_until
      - players
      - results
      - rounds
      - sandbox
      - winner
      - winner_was
    SpitScorecardRound:
      type: object
      properties:
        reason:
          type: string
          enum:
          - slap
          - outright
          - void
          description: '`outright`: a player who was dealt no spit pile emptied their slots, and so won the game.'
        cleared:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Whose slots were emptied.
        claimed_by:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Who slapped first.
        slaps:
          type: array
          items:
            $ref: '#/components/schemas/Slap'
        cards:
          type: object
          description: How many cards each player holds after the round.
          additionalProperties:
            type: integer
            format: int64
        number:
          type: integer
          format: int64
        in_game:
          type: integer
          description: The round's number within its game, counting from 1.
          format: int64
        ended_at:
          type: integer
          format: int64
      required:
      - cards
      - claimed_by
      - cleared
      - ended_at
      - in_game
      - number
      - reason
      - slaps
    SpitSeat:
      type: object
      properties:
        slots:
          type: array
          description: Slots 1 to 5.
          items:
            $ref: '#/components/schemas/Pile'
        spit:
          type: integer
          description: Cards in the spit pile.
          format: int64
      required:
      - slots
      - spit
    SpitView:
      type: object
      properties:
        id:
          type: string
          description: The room code.
        game:
          type: string
          enum:
          - spit
        game_number:
          type: integer
          description: Goes up with each rematch.
          format: int64
        status:
          type: string
          enum:
          - lobby
          - playing
          - paused
          - finished
        paused_by:
          type:
          - string
          - 'null'
          enum:
          - host
          - idle
          - null
        pausing:
          type: boolean
          description: A host has asked for a pause, which begins when the round ends.
        join_url:
          type: string
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        match:
          type: boolean
          description: The table was made by `POST /v1/matches`, and has no host.
        room:
          $ref: '#/components/schemas/Room'
        starts_at:
          type:
          - integer
          - 'null'
          description: When the next game will start by itself.
          format: int64
        options:
          $ref: '#/components/schemas/SpitOptions'
        players:
          type: array
          description: In passing order.
          items:
            $ref: '#/components/schemas/SpitPlayer'
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null if the game is not over, if nobody won, or if first place is shared.
        winners:
          type: array
          description: The winner, or all who share first place.
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
        now:
          type: integer
          description: The current time by the table's clock.
          format: int64
        round:
          description: Null in the lobby.
          anyOf:
          - $ref: '#/components/schemas/SpitRound'
          - type: 'null'
        seq:
          type: integer
          description: The `seq` of the last event that this view reflects.
          format: int64
        you:
          description: Null for a spectator.
          anyOf:
          - $ref: '#/components/schemas/SpitYou'
          - type: 'null'
      required:
      - game
      - game_number
      - id
      - join_url
      - match
      - now
      - options
      - paused_by
      - pausing
      - players
      - room
      - round
      - sandbox
      - seq
      - starts_at
      - status
      - winner
      - winners
      - you
      description: A table, as one caller may see it.
    SpitYou:
      type: object
      properties:
        can:
          type: array
          description: The moves that you can make now without being refused or penalised.
          items:
            type: string
        player:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null for the host token and the operator's key.
        host:
          type: boolean
        blind:
          type: boolean
          description: You see none of your cards and cannot move until this round ends, as after a host moves your seat.
        host_can:
          type: array
          description: 'For a host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, `add_bot`,
            `add_guest`, `move_seat`, `set_score`, `set_winner`, `return`, `name_host`, `close`, `replace_host_token` and
            `move_host` would now do something.'
          items:
            type: string
        departed:
          type: array
          description: 'For a host: the last 20 people who left, the latest first.'
          items:
            $ref: '#/components/schemas/Departed'
        grab:
          type:
          - string
          - 'null'
          enum:
          - queued
          - taken
          - null
          description: '`queued` while your slap is waiting for the race to be decided.'
        plays:
          type: array
          description: Your legal plays, each as a request body for `play`.
          items:
            $ref: '#/components/schemas/LegalPlay'
        slides:
          type: array
          description: Your legal slides, each as a request body for `slide`.
          items:
            $ref: '#/components/schemas/LegalSlide'
      required:
      - blind
      - can
      - grab
      - host
      - player
      - plays
      - slides
      description: The part of a view that is for this caller alone.
    SpoonTakenEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - spoon_taken
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        left:
          type:
          - integer
          - 'null'
          description: How many spoons remain. With `peek`, null for a taker who is no longer looking.
          format: int64
        alert:
          type: boolean
          description: Whether clients should flash and play a sound.
      required:
      - alert
      - at
      - left
      - player
      - seq
      - type
      description: A player took a spoon. With `peek`, only the taker and those who are looking at the spoons are told.
    Spoons:
      type: object
      properties:
        total:
          type: integer
          format: int64
        left:
          type: integer
          format: int64
        holders:
          type: array
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
      required:
      - holders
      - left
      - total
      description: The spoons in the middle.
    SpoonsOptions:
      type: object
      properties:
        idle_ms:
          type: integer
          minimum: 0
          maximum: 600000
          description: 'How long a person may delay a move before a computer stands in: 0 (no limit), or at least 1,000.'
          format: int32
        next_round_ms:
          type: integer
          minimum: 0
          maximum: 60000
          description: The wait between a round's result and the next deal.
          format: int32
        lag_credit_ms:
          type: integer
          minimum: 150
          maximum: 1000
          description: The most network delay that a race forgives, or that `level_lag` evens out.
          format: int32
        level_lag:
          type: boolean
          description: Delays each person's card moves, as if everyone had the connection of the slowest player still in.
        min_move_ms:
          type: integer
          minimum: 0
          maximum: 2000
          description: The least time between one player's passes, plays or slides. An early one is delayed, not refused.
          format: int32
        min_reaction_ms:
          type: integer
          minimum: 100
          maximum: 1000
          description: The shortest reaction time that a race accepts. A quicker grab or slap counts as this.
          format: int32
        pickup:
          type: string
          enum:
          - auto
          - manual
          description: '`auto`: a passed card is picked up for you. The dealer must `draw`.'
        pile_order:
          type: string
          enum:
          - oldest
          - newest
          description: Which of the cards passed to you is drawn first.
        passing_stops:
          type: boolean
          description: Passing stops when the first spoon goes.
        false_grab:
          type: string
          enum:
          - letter
          - fumble
          description: What a grab without four of a kind costs.
        alert:
          type: string
          enum:
          - loud
          - silent
          description: Whether clients flash and sound for the first spoon.
        grab_gesture:
          type: string
          enum:
          - tap
          - drag
          description: How clients should have players grab a spoon.
        decks:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2
          description: Null means one deck, or two with 12 or more players.
          format: int32
        word:
          type: string
          examples:
          - PIG
          description: 1 to 12 letters. Whoever spells it is out.
        spoons:
          type: string
          enum:
          - screen
          - table
          description: '`table`: the spoons are real, and the host reports each round.'
        cards:
          type: string
          enum:
          - screen
          - table
          description: '`table`: the cards are real too, and the service keeps the score.'
        peek:
          type: boolean
          description: The spoons are covered, and players look for 2 s at a time.
        late_join:
          type: boolean
          description: Players may join a game in progress.
        ends:
          type: string
          enum:
          - last_in
          - first_out
          description: '`first_out`: the game ends when someone spells the word, and the fewest letters win.'
        next_dealer:
          type: string
          enum:
          - left
          - loser
          description: Who deals after someone takes a letter.
        stock:
          type: boolean
          description: 'False plays the variant Pig: the pack has one rank for each player, and all of it is dealt. Everyone
            passes one of their four cards, and then all pick up at once.'
      required:
      - alert
      - cards
      - decks
      - ends
      - false_grab
      - grab_gesture
      - idle_ms
      - lag_credit_ms
      - late_join
      - level_lag
      - min_move_ms
      - min_reaction_ms
      - next_dealer
      - next_round_ms
      - passing_stops
      - peek
      - pickup
      - pile_order
      - spoons
      - stock
      - word
      x-presets:
        classic:
          pickup: auto
          pile_order: oldest
          passing_stops: false
          false_grab: letter
          alert: loud
          grab_gesture: tap
          decks: null
        party:
          pickup: manual
          pile_order: newest
          passing_stops: true
          false_grab: fumble
          alert: loud
          grab_gesture: drag
          decks: null
        family:
          pickup: manual
          pile_order: newest
          passing_stops: false
          false_grab: fumble
          alert: silent
          grab_gesture: tap
          decks: 1
    SpoonsPlayer:
      type: object
      properties:
        id:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
          description: 'Users'' text: never put it in a page as HTML.'
        kind:
          type: string
          enum:
          - human
          - bot
          - guest
        level:
          type:
          - string
          - 'null'
          enum:
          - easy
          - standard
          - expert
          - null
          description: How well a computer plays. Null for a person.
        out:
          type: boolean
          description: Eliminated from the current game, or not taking part in it.
        away:
          type: boolean
          description: A computer is standing in.
        left:
          type: boolean
        ready:
          type: boolean
        program:
          type: boolean
          description: The player said, on joining, that a script plays this seat.
        data:
          type: object
          description: The app's own JSON object.
          additionalProperties: {}
        sitting_out:
          type: boolean
          description: While this is set, the player is left out of any game that starts.
        host:
          type: boolean
          description: The player is a host, and can send a host's commands with their own token.
        benched:
          type: boolean
          description: The player is at the table, but is not taking part in the current game.
        forfeit:
          type: boolean
          description: They left the current game while they were still in it.
        user:
          type:
          - string
          - 'null'
          description: The operator's own id for the player. Sent only to a caller with the operator's key.
        letters:
          type: string
      required:
      - away
      - benched
      - data
      - forfeit
      - host
      - id
      - kind
      - left
      - letters
      - level
      - name
      - out
      - program
      - ready
      - sitting_out
    SpoonsResult:
      type: object
      properties:
        reason:
          type: string
          enum:
          - no_spoon
          - false_grab
          - stall
          - void
        loser:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Who took a letter.
        letter:
          type:
          - string
          - 'null'
        grabs:
          type: array
          description: Quickest first, by `ms`.
          items:
            $ref: '#/components/schemas/Grab'
        hands:
          type: object
          description: Each player's hand when the round ended.
          additionalProperties:
            type: array
            items:
              type: string
              examples:
              - 9H
              - 10D
      required:
      - grabs
      - hands
      - letter
      - loser
      - reason
      description: How a round of Spoons ended.
    SpoonsRound:
      type: object
      properties:
        number:
          type: integer
          description: The round's number, which does not restart with each game. Commands name a round by it.
          format: int64
        in_game:
          type: integer
          description: The round's number within its game, counting from 1.
          format: int64
        next_round_at:
          type:
          - integer
          - 'null'
          format: int64
        phase:
          type: string
          enum:
          - passing
          - scramble
          - over
          x-race-phase: scramble
          description: Stays `passing` while the spoons are covered.
        dealer:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        stock:
          type: integer
          format: int64
        trash:
          type: integer
          format: int64
        seats:
          type: object
          description: Those dealt in, in this round's passing order.
          additionalProperties:
            $ref: '#/components/schemas/SpoonsSeat'
        spoons:
          description: Null while `peek` hides the spoons from you.
          anyOf:
          - $ref: '#/components/schemas/Spoons'
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/SpoonsResult'
          - type: 'null'
        correctable_round:
          type:
          - integer
          - 'null'
          description: 'With real spoons: the round of the host''s latest report.'
          format: int64
      required:
      - dealer
      - in_game
      - next_round_at
      - number
      - phase
      - result
      - seats
      - spoons
      - stock
      - trash
      description: A round of Spoons.
    SpoonsRoundDealtEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - round_dealt
        round:
          type: integer
          format: int64
        dealer:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        stock:
          type: integer
          description: How many cards are left to draw.
          format: int64
        hand:
          type: array
          description: Your own cards.
          items:
            type: string
            examples:
            - 9H
            - 10D
      required:
      - at
      - dealer
      - round
      - seq
      - stock
      - type
      description: A round began.
    SpoonsRoundEndedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - round_ended
        round:
          type: integer
          format: int64
        result:
          $ref: '#/components/schemas/SpoonsResult'
      required:
      - at
      - result
      - round
      - seq
      - type
      description: A round ended.
    SpoonsScorecard:
      type: object
      properties:
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        kept_until:
          type: integer
          description: The table is kept at least until this time, unless it is closed. Each use of the table makes it later.
          format: int64
        game:
          type: string
          enum:
          - spoons
        game_number:
          type: integer
          format: int64
        players:
          type: array
          description: Those who took part.
          items:
            $ref: '#/components/schemas/SpoonsPlayer'
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        winner_was:
          type:
          - array
          - 'null'
          description: The original winners, if the host has since corrected the winner.
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
        host_scored:
          type: boolean
          description: The host reported the game's rounds, and can correct its winner even after a rematch.
        results:
          type: array
          description: The best first. Empty until the game is over.
          items:
            $ref: '#/components/schemas/PlayerResult'
        rounds:
          type: array
          items:
            $ref: '#/components/schemas/SpoonsScorecardRound'
        adjustments:
          type: array
          description: The game's `score_set` events.
          items:
            $ref: '#/components/schemas/Event'
      required:
      - adjustments
      - game
      - game_number
      - host_scored
      - kept_until
      - players
      - results
      - rounds
      - sandbox
      - winner
      - winner_was
    SpoonsScorecardRound:
      type: object
      properties:
        reason:
          type: string
          enum:
          - no_spoon
          - false_grab
          - stall
          - void
        loser:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Who took a letter.
        letter:
          type:
          - string
          - 'null'
        grabs:
          type: array
          description: Quickest first, by `ms`.
          items:
            $ref: '#/components/schemas/Grab'
        hands:
          type: object
          description: Each player's hand when the round ended.
          additionalProperties:
            type: array
            items:
              type: string
              examples:
              - 9H
              - 10D
        number:
          type: integer
          format: int64
        dealer:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        letters:
          type: object
          description: Each player's letters so far.
          additionalProperties:
            type: string
        in_game:
          type: integer
          description: The round's number within its game, counting from 1.
          format: int64
        ended_at:
          type: integer
          format: int64
        dealt_in:
          type: array
          description: Who played this round. A correction's `loser` must be one of them.
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
      required:
      - dealer
      - dealt_in
      - ended_at
      - grabs
      - hands
      - in_game
      - letter
      - letters
      - loser
      - number
      - reason
    SpoonsSeat:
      type: object
      properties:
        cards:
          type: integer
          description: How many cards are in the hand.
          format: int64
        waiting:
          type: integer
          description: How many passed cards wait for this player. Without a stock, a card waits until all have passed.
          format: int64
      required:
      - cards
      - waiting
    SpoonsView:
      type: object
      properties:
        id:
          type: string
          description: The room code.
        game:
          type: string
          enum:
          - spoons
        game_number:
          type: integer
          description: Goes up with each rematch.
          format: int64
        status:
          type: string
          enum:
          - lobby
          - playing
          - paused
          - finished
        paused_by:
          type:
          - string
          - 'null'
          enum:
          - host
          - idle
          - null
        pausing:
          type: boolean
          description: A host has asked for a pause, which begins when the round ends.
        join_url:
          type: string
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        match:
          type: boolean
          description: The table was made by `POST /v1/matches`, and has no host.
        room:
          $ref: '#/components/schemas/Room'
        starts_at:
          type:
          - integer
          - 'null'
          description: When the next game will start by itself.
          format: int64
        options:
          $ref: '#/components/schemas/SpoonsOptions'
        players:
          type: array
          description: In passing order.
          items:
            $ref: '#/components/schemas/SpoonsPlayer'
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null if the game is not over, if nobody won, or if first place is shared.
        winners:
          type: array
          description: The winner, or all who share first place.
          items:
            type: string
            pattern: ^p[0-9]{1,9}$
            examples:
            - p1
        now:
          type: integer
          description: The current time by the table's clock.
          format: int64
        round:
          description: Null in the lobby.
          anyOf:
          - $ref: '#/components/schemas/SpoonsRound'
          - type: 'null'
        seq:
          type: integer
          description: The `seq` of the last event that this view reflects.
          format: int64
        you:
          description: Null for a spectator.
          anyOf:
          - $ref: '#/components/schemas/SpoonsYou'
          - type: 'null'
      required:
      - game
      - game_number
      - id
      - join_url
      - match
      - now
      - options
      - paused_by
      - pausing
      - players
      - room
      - round
      - sandbox
      - seq
      - starts_at
      - status
      - winner
      - winners
      - you
      description: A table, as one caller may see it.
    SpoonsYou:
      type: object
      properties:
        can:
          type: array
          description: The moves that you can make now without being refused or penalised.
          items:
            type: string
        player:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
          description: Null for the host token and the operator's key.
        host:
          type: boolean
        blind:
          type: boolean
          description: You see none of your cards and cannot move until this round ends, as after a host moves your seat.
        host_can:
          type: array
          description: 'For a host: which of `start`, `deal`, `pause`, `resume`, `rematch`, `report`, `correct`, `add_bot`,
            `add_guest`, `move_seat`, `set_score`, `set_winner`, `return`, `name_host`, `close`, `replace_host_token` and
            `move_host` would now do something.'
          items:
            type: string
        departed:
          type: array
          description: 'For a host: the last 20 people who left, the latest first.'
          items:
            $ref: '#/components/schemas/Departed'
        hand:
          type: array
          description: Your cards, with the most recently drawn last.
          items:
            type: string
            examples:
            - 9H
            - 10D
        four_of_a_kind:
          type:
          - string
          - 'null'
          description: The rank of which you hold four, or null.
        grab:
          type:
          - string
          - 'null'
          enum:
          - queued
          - taken
          - null
          description: Whether your grab is waiting or has taken a spoon.
        peek:
          description: Null unless the table has `peek`.
          anyOf:
          - $ref: '#/components/schemas/Peek'
          - type: 'null'
      required:
      - blind
      - can
      - four_of_a_kind
      - grab
      - hand
      - host
      - peek
      - player
      description: The part of a view that is for this caller alone.
    Standings:
      type: object
      properties:
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        kept_until:
          type: integer
          description: The table is kept at least until this time, unless it is closed. Each use of the table makes it later.
          format: int64
        games:
          type: array
          description: The finished games. A game that a rematch cut short is left out.
          items:
            $ref: '#/components/schemas/FinishedGame'
        players:
          type: array
          description: Most wins first.
          items:
            $ref: '#/components/schemas/PlayerStanding'
      required:
      - games
      - kept_until
      - players
      - sandbox
    StartGame:
      type: object
      properties:
        fill_to:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 13
          description: Seats computers until there are this many players.
          format: int32
        level:
          type:
          - string
          - 'null'
          enum:
          - easy
          - standard
          - expert
          - null
          description: The level of the computers that `fill_to` seats; `standard` unless given.
      additionalProperties: false
      description: Start the game
    Step:
      type: object
      properties:
        event:
          $ref: '#/components/schemas/Event'
        round:
          description: The round as a view shows it, including what `peek` would hide.
          $ref: '#/components/schemas/Round'
        cards:
          type: object
          description: Every player's cards.
          additionalProperties:
            type: array
            items:
              type: string
              examples:
              - 9H
              - 10D
      required:
      - cards
      - event
      - round
      description: An event of a replay, and the state after it.
    StepPage:
      type: object
      properties:
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
        next:
          type:
          - integer
          - 'null'
          description: The next page's `from`, or null at the end.
          format: int64
      required:
      - next
      - sandbox
      - steps
    StockRecycledEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - stock_recycled
        stock:
          type: integer
          format: int64
      required:
      - at
      - seq
      - stock
      - type
      description: The stock ran out, so the trash was shuffled to make a new stock.
    Summary:
      type: object
      properties:
        id:
          type: string
          description: The room code.
        game:
          type: string
          enum:
          - spoons
          - spit
        status:
          type: string
          enum:
          - lobby
          - playing
          - paused
          - finished
        title:
          type:
          - string
          - 'null'
        players:
          type: integer
          description: How many players are seated.
          format: int64
        max_players:
          type: integer
          format: int64
        opened_at:
          type: integer
          format: int64
        room:
          description: The table's settings, with the app's `data`. Only the operator gets them.
          $ref: '#/components/schemas/Room'
      required:
      - game
      - id
      - max_players
      - opened_at
      - players
      - status
      - title
      description: A table, as lists show it.
    TableChangedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - table_changed
      required:
      - at
      - seq
      - type
      description: The table's room settings, game, options or seating order changed.
    TableClosedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - table_closed
      required:
      - at
      - seq
      - type
      description: The table was closed for good.
    TableList:
      type: object
      properties:
        tables:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, or null on the last page.
      required:
      - next
      - tables
      description: A page of tables, the newest first.
    TableRetiredEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - table_retired
      required:
      - at
      - seq
      - type
      description: The table's log is full. The table can now only be closed, and its records can still be read.
    TokenReplacedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - token_replaced
        player:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
      required:
      - at
      - player
      - seq
      - type
      description: A player has a new token, by a transfer or by being seated again. The old token no longer works.
    TransferCode:
      type: object
      properties:
        code:
          type: string
          description: Eight consonants. The code can be redeemed once.
        expires_at:
          type: integer
          format: int64
        url:
          type: string
          description: The table's `join_url`, with `#move=` and the code. At a match, or a table that has ever been listed,
            it is never a page that another player chose.
        qr:
          type: string
          description: That URL as a QR code, in a `data:` URI of an SVG image.
      required:
      - code
      - expires_at
      - qr
      - url
    UnpeekFrame:
      type: object
      properties:
        type:
          type: string
          enum:
          - unpeek
        id:
          examples:
          - 7
          description: Echoed in the reply.
        key:
          type:
          - string
          - 'null'
          description: An idempotency key, shared with the `Idempotency-Key` header.
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      required:
      - type
      additionalProperties: false
      description: Stop looking at the covered spoons early
    UnpeekMove:
      type: object
      properties:
        round:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The round that the move is meant for.
          format: int64
      additionalProperties: false
      description: Stop looking at the covered spoons early
    View:
      oneOf:
      - $ref: '#/components/schemas/SpoonsView'
      - $ref: '#/components/schemas/SpitView'
      discriminator:
        propertyName: game
        mapping:
          spoons: '#/components/schemas/SpoonsView'
          spit: '#/components/schemas/SpitView'
      description: A table, as one caller may see it.
    WebhookData:
      type: object
      properties:
        table:
          type: string
          description: The room code.
        opened_at:
          type: integer
          description: When the table was opened. It tells apart two tables that had the same code.
          format: int64
        game:
          type: string
          enum:
          - spoons
          - spit
        game_number:
          type: integer
          format: int64
        sandbox:
          type: boolean
          description: The table is for testing, so whoever opened it may control its deals or its clock.
        event:
          description: The event, as a spectator sees it.
          $ref: '#/components/schemas/Event'
        players:
          type: array
          description: Everyone who played in that game, including those who left.
          items:
            $ref: '#/components/schemas/WebhookPlayer'
        room:
          $ref: '#/components/schemas/Room'
      required:
      - event
      - game
      - game_number
      - opened_at
      - players
      - room
      - sandbox
      - table
    WebhookMessage:
      type: object
      properties:
        type:
          type: string
          description: 'The event''s type: `game_over`, `game_reopened`, `game_started`, `result_corrected`, `round_ended`,
            `table_closed`.'
        timestamp:
          type: string
          description: The event's `at`, in ISO 8601.
        data:
          $ref: '#/components/schemas/WebhookData'
      required:
      - data
      - timestamp
      - type
      description: The body of a webhook request.
    WebhookPlayer:
      type: object
      properties:
        id:
          type: string
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        name:
          type: string
        user:
          type:
          - string
          - 'null'
          description: The player's id in the operator's own system.
      required:
      - id
      - name
      - user
    WinnerChangedEvent:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that this viewer is shown, without gaps.
          format: int64
        at:
          type: integer
          description: When it happened, by the table's clock.
          format: int64
        type:
          type: string
          enum:
          - winner_changed
        game_number:
          type: integer
          format: int64
        winner:
          type:
          - string
          - 'null'
          pattern: ^p[0-9]{1,9}$
          examples:
          - p1
        results:
          type: array
          description: The best first.
          items:
            $ref: '#/components/schemas/PlayerResult'
      required:
      - at
      - game_number
      - results
      - seq
      - type
      - winner
      description: The host corrected the winner of an earlier game.
    You:
      oneOf:
      - $ref: '#/components/schemas/SpoonsYou'
      - $ref: '#/components/schemas/SpitYou'
      description: The part of a view that is for this caller alone.
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: A player's or a host's token. It is good at one table.
    key:
      type: http
      scheme: bearer
      description: One of the operator's keys. It acts as the host at any table, and is shown no hand.
