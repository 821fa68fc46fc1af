openapi: 3.0.3
info:
  title: Fleet Voyage API
  version: '1'
  description: |-
    Whatever a person can do in a campaign, a program can do here. Make a token at `/accounts/tokens/`, and send it as `Authorization: Bearer TOKEN`.

    A write to the game answers with the event that it made. An error is an RFC 9457 problem with a `code`. Later versions add operations, fields and kinds, so ignore those that you do not know.
paths:
  /api/v1/:
    get:
      operationId: get_index
      summary: Who you are, what your token may do, and where to go from here
      tags:
      - index
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Index'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/actions/{action_id}:
    get:
      operationId: get_action
      summary: An action
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/action_id'
      tags:
      - entries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Action'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/actions/{action_id}/merge:
    post:
      operationId: merge_actions
      summary: Merge waiting actions into this one
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/action_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Merge'
            examples:
              Example:
                value:
                  action_ids:
                  - 6
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - merge_actions
  /api/v1/actions/{action_id}/reclassify:
    post:
      operationId: reclassify_action
      summary: Read a waiting action as another kind
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/action_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reclassification'
            examples:
              Example:
                value:
                  kind: scout
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - reclassify_action
  /api/v1/actions/{action_id}/split:
    post:
      operationId: split_action
      description: It becomes its first part, and each other part a new action. The
        player's post does not change.
      summary: Split a waiting action
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/action_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Split'
            examples:
              Example:
                value:
                  parts:
                  - Land
                  - Search the cove
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - split_action
  /api/v1/actions/{action_id}/withdraw:
    post:
      operationId: withdraw_action
      summary: Withdraw an action that still waits
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/action_id'
      tags:
      - entries
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - withdraw
  /api/v1/atlas-entries/{atlas_entry_id}:
    get:
      operationId: get_atlas_entry
      summary: An entry of the atlas
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtlasEntry'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_atlas_entry
      description: The name and the public text of a guest or a reference page are
        changed through the guest or the thread.
      summary: Change an entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AtlasEntryChange'
            examples:
              Example:
                value:
                  text: Bones.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: delete_atlas_entry
      summary: Delete an entry that no fleet has come across
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/atlas-entries/{atlas_entry_id}/events:
    get:
      operationId: list_atlas_entry_events
      summary: The events in which an entry came into the story
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/atlas_entry_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/atlas-entries/{atlas_entry_id}/masters:
    put:
      operationId: share_atlas_entry
      summary: Say which other Masters may read and edit an entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EntryMasters'
            examples:
              Example:
                value:
                  master_ids:
                  - 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/atlas-entries/{atlas_entry_id}/picture:
    get:
      operationId: get_atlas_picture
      summary: An entry's picture
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            image/webp:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    put:
      operationId: set_atlas_picture
      summary: Give an entry a picture
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAtlasPicture'
            examples:
              Example:
                value:
                  file: R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: delete_atlas_picture
      summary: Take an entry's picture down
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/atlas-entries/{atlas_entry_id}/posts:
    get:
      operationId: get_atlas_entry_posts
      summary: The latest posts that link an entry with `@`
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkingPosts'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/atlas-entries/{atlas_entry_id}/publish:
    post:
      operationId: publish_atlas_entry
      description: A secret mark becomes a public one.
      summary: Make an entry known to all
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/atlas-entries/{atlas_entry_id}/units:
    get:
      operationId: get_npc_fleet_units
      summary: An NPC fleet's units, with its losses and what has been scouted of
        it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/atlas_entry_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NpcFleetState'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/battles/{battle_id}:
    get:
      operationId: get_battle
      summary: A battle, with what is known of the foe
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/battle_id'
      tags:
      - battles
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Battle'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/calls/{call_id}:
    get:
      operationId: get_call
      summary: A call
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Call'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_call
      description: What is left out stays. A later `last_day` opens it to sign-ups
        again. The players who have signed up are told.
      summary: Change a call that has not started, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CallChanges'
            examples:
              Example:
                value:
                  seats: 4
                  last_day: '2099-02-28'
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/calls/{call_id}/call-off:
    post:
      operationId: call_off
      summary: Call off a call that has not started, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/calls/{call_id}/move-on:
    post:
      operationId: move_call_on
      description: For a Master. It answers what each fleet has declared. A fleet
        that has not posted holds its place.
      summary: Move on, with one narration for all the fleets of a call
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MovingOn'
            examples:
              Example:
                value:
                  outcome:
                    text: The convoy rounds the cape.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/calls/{call_id}/sign-up:
    post:
      operationId: sign_up_for_call
      description: It must be in port, now and when the call starts. Until then it
        is free to sail.
      summary: Sign your fleet up for a call
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/calls/{call_id}/start:
    post:
      operationId: start_call
      description: Each fleet that signed up and is in port gets a voyage, which waits
        for its formation. The others are left behind.
      summary: Start a call, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/calls/{call_id}/withdraw:
    post:
      operationId: withdraw_from_call
      summary: Withdraw your fleet from a call, until its closing date
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/call_id'
      tags:
      - calls
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns:
    get:
      operationId: list_campaigns
      summary: The campaigns that this token reaches
      parameters:
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - campaigns
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: create_campaign
      description: For the site's owner and for Masters, with a token for mastering
        that is not limited to one campaign.
      summary: Start a campaign
      parameters:
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCampaign'
            examples:
              Example:
                value:
                  name: 南洋航海記
                  language: ja
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}:
    get:
      operationId: get_campaign
      summary: A campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_campaign
      summary: Change a campaign's name or description
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignChange'
            examples:
              Example:
                value:
                  description: 海図の端の物語。
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/absence:
    put:
      operationId: declare_leave
      summary: Say that you are away until a day
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Absence'
            examples:
              Example:
                value:
                  last_day: '2027-01-31'
                  note: 帰省します。
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: come_back
      summary: End your leave, or your dormant mark
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/atlas-entries:
    get:
      operationId: list_atlas_entries
      summary: The entries that you know of
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: kind
        schema:
          enum:
          - place
          - faction
          - person
          - npc_fleet
          - page
          - project
          - mark
          - table
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Every word must be in what you may read of the entry.
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AtlasEntryPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: add_atlas_entry
      description: For a Master, who keeps it. It is hidden from everyone else until
        it is shared or discovered.
      summary: Add an entry to the atlas
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - atlas
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAtlasEntry'
            examples:
              Example:
                value:
                  kind: place
                  name: Whalebone Isle
                  place:
                    row: 4
                    danger: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/broadcast-offers:
    post:
      operationId: broadcast_offer
      description: |-
        For a Master. Each fleet must be in port or under way, and picks and rolls for itself. If one cannot, none gets the
        offer. A fleet in port gets one of its `port-offers`.
      summary: Offer the same targets to many fleets
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - broadcasts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BroadcastOffer'
            examples:
              Example:
                value:
                  fleet_ids:
                  - 1
                  formula_key: standard
                  tiers:
                  - target: 7
                    hint: The beach
                    success:
                      text: Driftwood and coins.
                      assets: 5
                  - target: 10
                    hint: The wreck
                    success:
                      loot:
                      - catalog_entry_id: 1
                    failure:
                      damage: 1D3
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/broadcast-outcomes:
    post:
      operationId: broadcast_outcome
      description: For a Master. Each fleet must be in port or under way. If it cannot
        apply to one, nothing happens to any.
      summary: Make one outcome happen to many fleets
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - broadcasts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BroadcastOutcome'
            examples:
              Example:
                value:
                  fleet_ids:
                  - 1
                  outcome:
                    text: The harbour dues are collected.
                    assets: -5
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/calls:
    get:
      operationId: list_calls
      summary: A campaign's calls
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: state
        schema:
          enum:
          - open
          - started
          - called_off
          type: string
          minLength: 1
      tags:
      - calls
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CallPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: post_call
      description: For a Master. Its id is in `data.call_id`. Its place, gauge and
        foe become known to all.
      summary: Post a call
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - calls
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCall'
            examples:
              Example:
                value:
                  title: The convoy
                  opening: Three grain ships need an escort.
                  main_action: explore
                  place: 7
                  time: 7
                  seats: 3
                  last_day: '2099-01-31'
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/catalog-entries:
    get:
      operationId: list_catalog_entries
      description: What is `purchasable` is for sale in the shop. A Master can give
        any entry as loot.
      summary: The catalogue
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: kind
        schema:
          enum:
          - armament
          - vehicle
          - ship
          - weapon
          - extension
          - flagship
          - equipment
          - individual
          - treasure
          - world_item
          - chart
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: purchasable
        schema:
          type: boolean
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Words of the name, the description or the bonuses.
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CatalogEntryPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: add_catalog_entry
      description: For a Master. The new id is in `data.catalog_entry_id`.
      summary: Add to the catalogue
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - catalog
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCatalogEntry'
            examples:
              Example:
                value:
                  spec:
                    name: Lantern boat
                    kind: ship
                    price: 12
                    purchasable: true
                    crew: 3
                    wit: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/catalog.csv:
    get:
      operationId: export_catalog_csv
      summary: The catalogue as CSV, in UTF-8
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/catalog.tsv:
    get:
      operationId: export_catalog_tsv
      summary: The catalogue as TSV, in UTF-16
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          content:
            text/tab-separated-values:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/catalog.xlsx:
    get:
      operationId: export_catalog_xlsx
      summary: The catalogue as a workbook
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          content:
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/catalog/import:
    post:
      operationId: import_catalog
      description: |-
        For a Master. New names are added, and known ones take the values of the columns that the table has. A bad table
        is refused whole, by row and column. The event's id is the `catalog_import_id` by which it can be voided.
      summary: Import a catalogue file
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - catalog
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CatalogImport'
            examples:
              Example:
                value:
                  file: bmFtZSxraW5kLHByaWNlCkNvbXBhc3MsZXF1aXBtZW50LDgK
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/catalog/import/preview:
    post:
      operationId: preview_catalog_import
      summary: What an import would change
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - catalog
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CatalogImport'
            examples:
              Example:
                value:
                  file: bmFtZSxraW5kLHByaWNlCkNvbXBhc3MsZXF1aXBtZW50LDgK
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CatalogImportPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/characters:
    get:
      operationId: list_characters
      summary: A campaign's characters for side tables
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - characters
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CharacterPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: make_character
      summary: Make a character
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - characters
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCharacter'
            examples:
              Example:
                value:
                  game: contest
                  name: 見張りのミナ
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/chart:
    get:
      operationId: get_chart
      summary: The campaign's chart, as far as you know it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - atlas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Chart'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/events:
    get:
      operationId: list_events
      description: |-
        Keep the last `cursor`, and send it however much later: you get every event that has come into your view since.
        So a secret that is revealed, or that you may read because you have become a Master, arrives then, with its old
        `number`. After a change of your role, an event may arrive a second time.

        `campaign.restored` says that the site was put back to a backup. Forget the events whose `number` is its own or
        higher, and read again whatever you had kept.
      summary: What has happened in a campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - events
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/expeditions:
    get:
      operationId: list_expeditions
      description: It is empty unless you are a Master. A player reads the fleet's
        `expedition-options`.
      summary: The campaign's expeditions and encounters
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - expeditions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExpeditionPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: start_expedition
      description: For a Master, who keeps it and has opened it. It is not offered
        yet. The event has its `expedition_id`.
      summary: Start writing an expedition or an encounter
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - expedition_drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartExpedition'
            examples:
              Example:
                value:
                  title: The dark lighthouse
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/fleets:
    get:
      operationId: list_fleets
      description: Applications and memorials too. `?yours=true&ended=false` finds
        the one that you play.
      summary: A campaign's fleets
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: ended
        schema:
          type: boolean
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: yours
        schema:
          type: boolean
        description: You are its player.
      tags:
      - fleets
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FleetPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: apply_for_fleet
      description: Any member without a living fleet may. Until a Master approves,
        sending it again revises the application.
      summary: Apply to found a fleet
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - founding
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewApplication'
            examples:
              Example:
                value:
                  name: Dawn Fleet
                  leader_name: The Admiral
                  flagship_name: Akebono
                  flagship_class: kou
                  points:
                    culture: 5
                    wit: 5
                  order:
                  - catalog_entry_id: 1
                    count: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - apply
  /api/v1/campaigns/{campaign_id}/formulas:
    get:
      operationId: list_formulas
      description: The book's six are not listed. The key of each of those is its
        `check`, such as `standard`.
      summary: The Masters' own checks
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - formulas
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedFormulaPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: add_formula
      description: For a Master.
      summary: Save a formula
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - formulas
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFormula'
            examples:
              Example:
                value:
                  name: Diving
                  stats:
                  - craft
                  - wit
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/founding-options:
    get:
      operationId: get_founding_options
      summary: What a new fleet of each class starts with
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - founding
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FoundingOptions'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/group-channel:
    get:
      operationId: get_group_channel
      summary: Whether the campaign's open story goes to a Discord channel
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupChannel'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: connect_group_channel
      description: It replaces any other, and is sent a greeting. It belongs to the
        campaign, and goes on after you leave.
      summary: Connect the group's Discord channel, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGroupChannel'
            examples:
              Example:
                value:
                  url: https://discord.example/api/webhooks/1/token
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupChannel'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: disconnect_group_channel
      summary: Disconnect the group's Discord channel, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupChannel'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/group-channel/ping:
    post:
      operationId: ping_group_channel
      description: If the site had turned it off, this turns it on.
      summary: Greet the group's Discord channel again, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GroupChannel'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/guests:
    get:
      operationId: list_guests
      summary: 'A campaign''s guests: hosted, free and dead'
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Every word must be in the name or the profile.
      tags:
      - guests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuestPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: introduce_guest
      description: For a Master, who runs it from then on.
      summary: Make a guest
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGuest'
            examples:
              Example:
                value:
                  name: The pilot
                  profile: Knows every reef.
                  fleet_id: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
  /api/v1/campaigns/{campaign_id}/handovers:
    post:
      operationId: hand_over_all
      description: What concerns the new Master's own fleet stays behind, and is counted
        in `data.left`.
      summary: Pass all of a Master's voyages, guests and claims to another
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - handover
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Handover'
            examples:
              Example:
                value:
                  former_id: 1
                  master_id: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/health:
    get:
      operationId: get_campaign_health
      summary: How a campaign is doing, for its Masters
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - health
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/house-rules:
    get:
      operationId: get_house_rules
      summary: A campaign's house rules
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HouseRules'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_house_rules
      summary: Change some of the house rules
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HouseRulesChange'
            examples:
              Example:
                value:
                  dormant_days: 45
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/invitations:
    get:
      operationId: list_invitations
      summary: The open invitations that you could have made
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvitationPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: invite
      description: The event's `data.invitation_id` names it. People join through
        its link, in a browser.
      summary: Make an invitation
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - members
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewInvitation'
            examples:
              Example:
                value:
                  as_master: false
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/lots:
    get:
      operationId: list_lots
      summary: What is for sale in the World Bazaar
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - in: query
        name: category
        schema:
          enum:
          - nature
          - crop
          - relic
          - riches
          - wonder
          - oopart
          - specialty
          - legend
          - cursed
          type: string
          minLength: 1
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: kind
        schema:
          enum:
          - armament
          - vehicle
          - ship
          - weapon
          - extension
          - flagship
          - equipment
          - individual
          - treasure
          - world_item
          - chart
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - in: query
        name: max_price
        schema:
          type: integer
          maximum: 999999999
          minimum: 0
      - $ref: '#/components/parameters/order'
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Words of the name, the description or the place where it was
          found.
      tags:
      - market
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LotPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/mark-changes:
    get:
      operationId: list_mark_changes
      summary: The ledger of marks
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        description: This fleet's, and the campaign's.
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - marks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MarkChangePage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/marks:
    get:
      operationId: list_marks
      summary: The marks that are held now, and the gauges of projects
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        description: This fleet's, and the campaign's.
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - marks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeldMarkPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/members:
    get:
      operationId: list_members
      summary: A campaign's members, and those who have left it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MemberPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/opening-balances:
    post:
      operationId: enter_opening_balances
      description: For a Master. It is in port at once, and takes the place of the
        player's application if there is one.
      summary: Enter a fleet that was played elsewhere
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - founding
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OpeningBalances'
            examples:
              Example:
                value:
                  name: Dawn Fleet
                  leader_name: The Admiral
                  flagship_name: Akebono
                  flagship_class: kou
                  player_id: 3
                  base_values:
                    arms: 12
                  means:
                    assets: 300
                    people: 150
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - carry_over
  /api/v1/campaigns/{campaign_id}/pack:
    get:
      operationId: export_pack
      summary: The catalogue, the entries that you keep and the expeditions that you
        have opened, as a pack
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - packs
      security:
      - token: []
      responses:
        '200':
          content:
            application/yaml:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/packs:
    get:
      operationId: list_packs
      description: It is empty unless you are a Master.
      summary: The installed packs
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - packs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PackPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: install_pack
      description: For a Master. It is opened by no one. Voyages that are under way
        play on as they began.
      summary: Install a pack, or update the one of that name
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - packs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PackFile'
            examples:
              Example:
                value:
                  file: e2Zvcm1hdDogZmxlZXQtdm95YWdlLXBhY2ssIHZlcnNpb246IDEsIG5hbWU6IEVtcHR5fQ==
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/packs/preview:
    post:
      operationId: preview_pack
      summary: What installing a pack would add and replace
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - packs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PackPreviewFile'
            examples:
              Example:
                value:
                  file: e2Zvcm1hdDogZmxlZXQtdm95YWdlLXBhY2ssIHZlcnNpb246IDEsIG5hbWU6IEVtcHR5fQ==
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PackPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/pause:
    post:
      operationId: pause_campaign
      description: It stops the clocks of reminders, and forbids no move.
      summary: Pause a campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Pause'
            examples:
              Example:
                value:
                  note: 年明けまで休みます。
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/price-dice:
    get:
      operationId: list_price_dice
      summary: The market visits at which the price die was rolled
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - market
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VisitPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/queue:
    get:
      operationId: list_campaign_queue
      summary: The review queue of one campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - queue
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WaitingPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/quit:
    post:
      operationId: quit_campaign
      summary: Leave a campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/read:
    post:
      operationId: mark_campaign_read
      summary: Mark every thread as read
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadMark'
            examples:
              Example:
                value:
                  up_to_post_id: 120
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Nothing'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/resume:
    post:
      operationId: resume_campaign
      summary: Resume a paused campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/roster:
    get:
      operationId: get_roster
      summary: The fleets in play, ranked
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - in: query
        name: by
        schema:
          enum:
          - total_dsp
          - assets
          - people
          - treasures
          - voyages
          - holdings
          - arms
          - culture
          - wit
          - craft
          - intel
          type: string
          minLength: 1
        description: '`total_dsp` if left out.'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - sheets
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Roster'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/rulings:
    get:
      operationId: list_rulings
      summary: The Masters' rulings, void ones too
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - corrections
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulingPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/saved-offers:
    get:
      operationId: list_saved_offers
      description: To use one, give its id to an offer's preview, which scales it
        to the fleet.
      summary: The offers that you keep for another day
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - saved_offers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedOfferPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: save_offer
      description: For a Master. One of the same name is replaced. It is no part of
        the game, so there is no event.
      summary: Save an offer
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - saved_offers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSavedOffer'
            examples:
              Example:
                value:
                  name: Wreck
                  formula_key: standard
                  value: 7
                  tiers:
                  - target: 7
                    hint: The beach
                    success:
                      text: Driftwood and coins.
                      assets: 5
                  - target: 10
                    hint: The wreck
                    success:
                      loot:
                      - catalog_entry_id: 1
                    failure:
                      damage: 1D3
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedOffer'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/scenes:
    get:
      operationId: list_scenes
      summary: A campaign's scenes of two fleets
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: state
        schema:
          enum:
          - proposed
          - dropped
          - accepted
          type: string
          minLength: 1
      tags:
      - scenes
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScenePage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/search:
    get:
      operationId: search_posts
      summary: Search the posts that you may read
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - in: query
        name: author_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        description: In its voyages and its port log.
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: q
        schema:
          type: string
          maxLength: 200
        description: Every word must be in the post, its loot, hints or image descriptions,
          whatever the width, case or kana.
      - in: query
        name: since
        schema:
          type: string
          format: date
        description: On or after this day, in your time zone.
      - in: query
        name: thread_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - in: query
        name: until
        schema:
          type: string
          format: date
        description: On or before this day.
      tags:
      - search
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/spectators:
    put:
      operationId: admit_spectators
      summary: Open a campaign's pages to spectators, or make them private
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - campaigns
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Spectators'
            examples:
              Example:
                value:
                  admitted: false
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/starter-world:
    post:
      operationId: add_starter_world
      summary: Install the starter world, or update it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - packs
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/stream:
    get:
      operationId: stream_events
      description: |-
        The events of `list_events`, in the same order, as server-sent events. Each message's `data` is one `Event` as JSON,
        and its `id` is a cursor. Send the last one as `Last-Event-ID` to go on from there. Without it, the stream begins
        with the campaign's first event.

        The stream ends when the site stops, when your role changes, and when the token or its member loses access.
        Connect again: you get what you missed, or a problem that says why not.
      summary: What happens in a campaign, as it happens
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - in: header
        name: Last-Event-ID
        schema:
          type: string
        description: The `id` of the last message that you got, or a `cursor` of the
          feed.
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - events
      security:
      - token: []
      responses:
        '200':
          content:
            text/event-stream:
              schema:
                type: object
                description: Each message of the stream.
                properties:
                  id:
                    type: string
                    description: A cursor, to send as `Last-Event-ID`.
                  data:
                    type: string
                    description: An `Event`, as JSON.
                required:
                - id
                - data
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/tables:
    get:
      operationId: list_tables
      summary: A campaign's side tables
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: phase
        schema:
          enum:
          - gathering
          - play
          - closed
          type: string
          minLength: 1
      tags:
      - tables
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableSummaryPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: open_table
      summary: Open a side table
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTable'
            examples:
              Example:
                value:
                  game: contest
                  title: 港の腕相撲
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/threads:
    get:
      operationId: list_threads
      summary: A campaign's threads
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - threads
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ThreadPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: start_thread
      summary: Start a thread on the board
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewThread'
            examples:
              Example:
                value:
                  kind: talk
                  title: 次の航海の相談
                  text: 北へ行きませんか。
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/campaigns/{campaign_id}/trades:
    get:
      operationId: list_trades
      summary: A campaign's trades, open and past
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: state
        schema:
          enum:
          - offered
          - agreed
          - done
          - withdrawn
          - declined
          - rejected
          - lapsed
          type: string
          minLength: 1
      tags:
      - trades
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TradePage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/voices:
    get:
      operationId: get_voices
      summary: The characters as whom you can comment
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - posts
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Voices'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/voyages:
    get:
      operationId: list_voyages
      summary: A campaign's voyages
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - in: query
        name: closed
        schema:
          type: boolean
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: phase
        schema:
          enum:
          - founding
          - approval
          - port
          - stage
          - stage_dice
          - stage_ruling
          - formation
          - play
          - dice
          - casualties
          - damage_ruling
          - retreat
          - price_die
          - market
          - result
          - repair
          - closed
          - succession
          - succession_ruling
          - ended
          type: string
          minLength: 1
      tags:
      - voyages
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VoyagePage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/waiting:
    get:
      operationId: list_waiting
      summary: Every move that anyone owes in a campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - queue
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WaitingPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/campaigns/{campaign_id}/webhooks:
    get:
      operationId: list_webhooks
      summary: Your webhooks in a campaign
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/campaign_id'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: add_webhook
      description: It belongs to you and not to the token, so it goes on after the
        token is revoked.
      summary: Add a webhook
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/campaign_id'
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
            examples:
              Example:
                value:
                  url: https://bot.example.org/hooks/voyage
                  kinds:
                  - voyage.*
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AddedWebhook'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/catalog-entries/{catalog_entry_id}:
    get:
      operationId: get_catalog_entry
      summary: A catalogue entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/catalog_entry_id'
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CatalogEntry'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    put:
      operationId: change_catalog_entry
      description: For a Master. What `spec` leaves out stays. Items that were made
        from the entry stay as they are.
      summary: Change a catalogue entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/catalog_entry_id'
      tags:
      - catalog
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CatalogEntryChange'
            examples:
              Example:
                value:
                  spec:
                    name: Lantern boat
                    kind: ship
                    price: 12
                    purchasable: true
                    crew: 3
                    wit: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: delete_catalog_entry
      description: For a Master. Items that were made from it stay.
      summary: Remove a catalogue entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/catalog_entry_id'
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/catalog-imports/{catalog_import_id}/void:
    post:
      operationId: void_catalog_import
      description: For a Master. Entries that have been changed again since stay as
        they are, and so do the items that fleets hold.
      summary: Take an import back
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/catalog_import_id'
      tags:
      - catalog
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CatalogImportVoid'
            examples:
              Example:
                value:
                  reason: The wrong file.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/catalog-imports/{catalog_import_id}/void/preview:
    post:
      operationId: preview_catalog_import_void
      summary: What voiding an import would change
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/catalog_import_id'
      tags:
      - catalog
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CatalogImportVoidPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/characters/{character_id}:
    get:
      operationId: get_character
      summary: A character
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/character_id'
      tags:
      - characters
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Character'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    put:
      operationId: change_character
      description: |-
        A field that is left out stays. So does an ask that `answers` leaves out, or the value that was proposed for it.
        A change that needs a Master's approval is kept as `proposed_sheet`.
      summary: Change a character's details, or retire it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/character_id'
      tags:
      - characters
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CharacterChange'
            examples:
              Example:
                value:
                  name: 見張りのミナ
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/characters/{character_id}/settle:
    post:
      operationId: settle_sheet_change
      summary: Approve, decline or withdraw a character's `proposed_sheet`
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/character_id'
      tags:
      - characters
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SheetVerdict'
            examples:
              Example:
                value:
                  approved: true
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/damages/{damage_id}:
    get:
      operationId: get_damage
      summary: One blow, with a suggested casualty report
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/damage_id'
      tags:
      - damage
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Damage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/damages/{damage_id}/file-casualties:
    post:
      operationId: file_casualties
      description: Place exactly `deaths_to_place`, within `room`. A report with only
        one legal answer files itself.
      summary: File the casualty report
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/damage_id'
      tags:
      - damage
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CasualtyReport'
            examples:
              Example:
                value:
                  deaths:
                  - item_id: 12
                    count: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - file_casualties
      x-asks-first: true
  /api/v1/damages/{damage_id}/rule:
    post:
      operationId: rule_on_damage
      description: Either the flagship is short of crew, or the formation was empty.
      summary: Rule on damage that arithmetic cannot settle
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/damage_id'
      tags:
      - damage
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DamageRuling'
            examples:
              Example:
                value:
                  text: She limps on.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - rule_on_damage
      x-asks-first: true
  /api/v1/events/{event_id}:
    get:
      operationId: get_event
      summary: An event
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/event_id'
      tags:
      - events
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Event'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/expeditions/{expedition_id}:
    get:
      operationId: get_expedition
      summary: An expedition, without its steps
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expeditions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Expedition'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/expeditions/{expedition_id}/draft:
    get:
      operationId: get_expedition_draft
      description: For a Master who has opened it. With no draft, it is the published
        version.
      summary: An expedition's draft, with its steps and its problems
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expedition_drafts
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExpeditionDraft'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/expeditions/{expedition_id}/draft/discard:
    post:
      operationId: discard_expedition_draft
      description: An expedition that was never published is deleted with it.
      summary: Throw an expedition's draft away
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expedition_drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiscardExpeditionDraft'
            examples:
              Example:
                value:
                  seen: 12
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/expeditions/{expedition_id}/draft/outline:
    put:
      operationId: save_expedition_outline
      description: '`seen` is the draft''s. Only a change to the outline makes it
        stale.'
      summary: Replace the outline of an expedition's draft
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expedition_drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SaveExpeditionOutline'
            examples:
              Example:
                value:
                  title: The reef
                  start: shore
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/expeditions/{expedition_id}/draft/publish:
    post:
      operationId: publish_expedition
      description: It is refused while the draft has a problem. Voyages that are under
        way keep the version that they began with.
      summary: Publish an expedition's draft
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expedition_drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PublishExpedition'
            examples:
              Example:
                value:
                  offer: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/expeditions/{expedition_id}/draft/steps:
    post:
      operationId: save_expedition_step
      description: '`seen` is the draft''s. Only a change to this step makes it stale.
        What the step names need not exist yet.'
      summary: Add a step to an expedition's draft, or replace one
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expedition_drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SaveExpeditionStep'
            examples:
              Example:
                value:
                  name: shore
                  step:
                    text: A gate.
                    choices:
                    - label: Knock
                      way:
                        go: hall
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/expeditions/{expedition_id}/draft/steps/delete:
    post:
      operationId: delete_expedition_step
      summary: Delete a step from an expedition's draft
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expedition_drafts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DeleteExpeditionStep'
            examples:
              Example:
                value:
                  name: shore
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/expeditions/{expedition_id}/offered:
    put:
      operationId: offer_expedition
      description: Voyages that are under way go on.
      summary: Offer an expedition to the fleets, or stop offering it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expeditions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExpeditionOffered'
            examples:
              Example:
                value:
                  offered: false
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/expeditions/{expedition_id}/open:
    post:
      operationId: open_expedition
      description: For a Master. Their own fleet can then not take it, except in solo
        play.
      summary: Open an expedition, to read its steps
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - expeditions
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/expeditions/{expedition_id}/playtest:
    get:
      operationId: get_playtest
      summary: Your latest playtest of an expedition, as far as it has got
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - playtests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LatestPlaytest'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: start_playtest
      description: For a Master who has opened it. It runs in the background, in place
        of your last one, and makes no event.
      summary: Simulate an expedition's draft 1,000 times
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - playtests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestedFleet'
            examples:
              Example:
                value:
                  fleet_id: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Playtest'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/expeditions/{expedition_id}/trial:
    post:
      operationId: try_expedition
      description: For a Master who has opened it. You say how each check and battle
        goes.
      summary: Step through an expedition's draft, changing nothing
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/expedition_id'
      tags:
      - playtests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TrialAnswers'
            examples:
              Example:
                value:
                  fleet_id: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trial'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/fleets/{fleet_id}:
    get:
      operationId: get_fleet
      summary: A fleet, with what you may do and whose move it is
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - fleets
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Fleet'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/adjustments:
    post:
      operationId: adjust_fleet
      description: For a Master. What is at sea cannot be taken or mended.
      summary: Change a fleet's numbers or items
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Adjustment'
            examples:
              Example:
                value:
                  reason: Harbour dues.
                  changes:
                    assets: -5
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - adjust
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/allocations:
    post:
      operationId: allocate_dsp
      description: In port, one DSP a point, and for good.
      summary: Spend DSP on base values
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - fleets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Allocation'
            examples:
              Example:
                value:
                  points:
                    wit: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - allocate
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/application:
    get:
      operationId: get_application
      summary: What a fleet's player asked for
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - founding
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Application'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/application/approve:
    post:
      operationId: approve_application
      description: It gets its flagship, its means and its order, and is in port.
      summary: Approve a new fleet
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - founding
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Approval'
            examples:
              Example:
                value:
                  text: Welcome.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - approve_fleet
  /api/v1/fleets/{fleet_id}/application/return:
    post:
      operationId: return_application
      summary: Send an application back to its player
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - founding
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reason'
            examples:
              Example:
                value:
                  reason: Take a boat.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - return_fleet
  /api/v1/fleets/{fleet_id}/disband:
    post:
      operationId: disband_fleet
      description: It leaves play for good, and its player may found another.
      summary: Disband a fleet whose leader has died
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - succession
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: We go our ways.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - disband
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/expedition-options:
    get:
      operationId: get_expedition_options
      description: Only its player is told the expeditions, since they may follow
        from the fleet's secrets.
      summary: What a fleet could set out on with no Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - expeditions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExpeditionOptions'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/expeditions:
    post:
      operationId: take_expedition
      description: It then waits for its formation, whose entry needs no action.
      summary: Open a voyage on an expedition
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - expeditions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TakenExpedition'
            examples:
              Example:
                value:
                  expedition_id: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - open_voyage
  /api/v1/fleets/{fleet_id}/flag:
    put:
      operationId: set_flag
      summary: Raise a flag
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - fleets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPicture'
            examples:
              Example:
                value:
                  file: R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - dress
    delete:
      operationId: delete_flag
      summary: Lower the flag
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - fleets
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - dress
  /api/v1/fleets/{fleet_id}/formation-options:
    get:
      operationId: get_formation_options
      description: World items are not listed, since they work without being sent.
      summary: What a formation can be made of
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - formations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FormationOptions'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/free-voyages:
    post:
      operationId: sail_free
      summary: Open a voyage whose steps are drawn from the encounters of its place
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - expeditions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FreeVoyage'
            examples:
              Example:
                value:
                  destination_id: null
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - open_voyage
  /api/v1/fleets/{fleet_id}/happenings:
    post:
      operationId: make_happen
      description: For a Master. At sea, narrate instead.
      summary: Make something happen to a fleet in port
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Happening'
            examples:
              Example:
                value:
                  text: The harbour master calls.
                  effects:
                  - kind: mark
                    name: Trusted
                    amount: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - apply_effects
  /api/v1/fleets/{fleet_id}/items:
    get:
      operationId: list_items
      summary: What a fleet has now, its flagship included
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: disabled
        schema:
          type: boolean
      - $ref: '#/components/parameters/fleet_id'
      - in: query
        name: kind
        schema:
          enum:
          - armament
          - vehicle
          - ship
          - weapon
          - extension
          - flagship
          - equipment
          - individual
          - treasure
          - world_item
          - chart
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - ledgers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/ledger-entries:
    get:
      operationId: list_ledger_entries
      description: 'It only grows: a correction is a new entry.'
      summary: A fleet's ledger
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - in: query
        name: account
        schema:
          enum:
          - assets
          - people
          - dsp
          - fuel
          - arms
          - culture
          - wit
          - craft
          - intel
          - item
          - condition
          type: string
          minLength: 1
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/fleet_id'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - ledgers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LedgerEntryPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/lot-purchases:
    post:
      operationId: buy_lot
      description: The first buyer gets it; any other is refused with `lot_taken`.
      summary: Buy from the World Bazaar
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - market
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LotPurchase'
            examples:
              Example:
                value:
                  lot_id: 3
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - buy_lot
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/market:
    get:
      operationId: get_market
      description: 'It answers in every phase. Read `repair_bill` before spending:
        what is not repaired is scrapped.'
      summary: The prices that a fleet gets and pays now
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - market
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Market'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/port-offers:
    get:
      operationId: list_port_offers
      description: '`?state=open` gives those that wait for a pick.'
      summary: The offers that a fleet got in port
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/fleet_id'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: state
        schema:
          enum:
          - open
          - rolling
          - succeeded
          - failed
          - declined
          - lapsed
          - void
          type: string
          minLength: 1
      tags:
      - port_offers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PortOfferPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/portrait:
    put:
      operationId: set_portrait
      summary: Hang a portrait of the present leader
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - fleets
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPicture'
            examples:
              Example:
                value:
                  file: R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - dress
    delete:
      operationId: delete_portrait
      summary: Take the portrait down
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - fleets
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - dress
  /api/v1/fleets/{fleet_id}/purchases:
    post:
      operationId: buy_from_catalog
      summary: Buy from the catalogue, in port or at market
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - market
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Purchase'
            examples:
              Example:
                value:
                  order:
                  - catalog_entry_id: 1
                    count: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - shop
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/recruitments:
    post:
      operationId: recruit
      summary: Recruit people, in port or at market
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - market
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recruitment'
            examples:
              Example:
                value:
                  count: 5
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - recruit
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/sales:
    post:
      operationId: sell_items
      description: A find goes to the World Bazaar. Anything else leaves the game.
      summary: Sell items at their quotes
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - market
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Sale'
            examples:
              Example:
                value:
                  item_ids:
                  - 12
                  - 15
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - sell
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/saved-formations:
    get:
      operationId: list_saved_formations
      description: No one but the fleet's player sees any.
      summary: The formations that you have saved
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/fleet_id'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - formations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedFormationPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: save_formation
      description: One of the same name is replaced.
      summary: Save a formation
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - formations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSavedFormation'
            examples:
              Example:
                value:
                  name: Scouts
                  placements:
                  - item_id: 12
                  - item_id: 15
                    parent_id: 12
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - save_formation
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/saved-formations/preview:
    post:
      operationId: preview_formation
      summary: A formation's headcount, totals and problems
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - formations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FormationDraft'
            examples:
              Example:
                value:
                  placements:
                  - item_id: 12
                  - item_id: 15
                    parent_id: 12
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FormationPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/fleets/{fleet_id}/scenes:
    post:
      operationId: propose_scene
      summary: Propose a scene to another fleet
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewScene'
            examples:
              Example:
                value:
                  opponent_id: 2
                  terms:
                    main_action: combat
                    stakes: The right to the cove.
                    wager: 10
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - challenge
  /api/v1/fleets/{fleet_id}/sheet:
    get:
      operationId: get_sheet
      summary: 'A fleet''s sheet: now, or as it stood when a voyage closed'
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - in: query
        name: after_voyage_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        description: One of the fleet's closed voyages.
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - sheets
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sheet'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/stage-options:
    get:
      operationId: get_stage_options
      description: For the fleet's open voyage, or else for its next.
      summary: The tables of places and times, and what the player may choose
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - stage
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StageOptions'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/fleets/{fleet_id}/succession:
    get:
      operationId: get_succession
      description: There is one only in the phases `succession` and `succession_ruling`.
      summary: The succession that is under way
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - succession
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Succession'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: propose_succession
      description: Nothing changes until a Master approves. Sending it again revises
        the proposal.
      summary: Name a successor to a dead leader
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - succession
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSuccession'
            examples:
              Example:
                value:
                  leader_name: The first mate
                  points:
                    wit: 5
                  give_up_ids:
                  - 12
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - succeed
  /api/v1/fleets/{fleet_id}/succession/approve:
    post:
      operationId: approve_succession
      description: All its steps are applied together, and the fleet is in port.
      summary: Approve a succession
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - succession
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Approval'
            examples:
              Example:
                value:
                  seen: 120
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - approve_succession
  /api/v1/fleets/{fleet_id}/succession/preview:
    post:
      operationId: preview_succession
      summary: What a succession would keep and lose
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - succession
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSuccession'
            examples:
              Example:
                value:
                  leader_name: The first mate
                  points:
                    wit: 5
                  give_up_ids:
                  - 12
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settlement'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/fleets/{fleet_id}/succession/return:
    post:
      operationId: return_succession
      summary: Send a succession back to its player
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - succession
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuccessionReturn'
            examples:
              Example:
                value:
                  reason: Give up one of the large ships.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - return_succession
  /api/v1/fleets/{fleet_id}/trades:
    post:
      operationId: propose_trade
      description: Each fleet's market lists its `tradable_item_ids`. It happens when
        the partner accepts and a Master approves.
      summary: Propose a trade
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTrade'
            examples:
              Example:
                value:
                  partner_id: 2
                  give_ids:
                  - 12
                  ask_assets: 30
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - trade
      x-asks-first: true
  /api/v1/fleets/{fleet_id}/voyages:
    post:
      operationId: open_voyage
      description: Its id is in `data.voyage_id`. Once the stage is rolled, it waits
        for its formation.
      summary: Open a voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/fleet_id'
      tags:
      - stage
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewVoyage'
            examples:
              Example:
                value:
                  main_action: explore
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - open_voyage
      x-asks-first: true
  /api/v1/formulas/{formula_id}:
    put:
      operationId: change_formula
      description: For a Master. What is left out stays. Offers that were made with
        it stay as they are.
      summary: Change a formula
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/formula_id'
      tags:
      - formulas
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FormulaChange'
            examples:
              Example:
                value:
                  name: Diving
                  stats:
                  - craft
                  - wit
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: delete_formula
      summary: Remove a formula
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/formula_id'
      tags:
      - formulas
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/games:
    get:
      operationId: get_games
      summary: The games that a side table can play, with what their character sheets
        ask
      tags:
      - characters
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Games'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/guests/{guest_id}:
    get:
      operationId: get_guest
      summary: A guest
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guest'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    put:
      operationId: change_guest
      description: A profile that is left out stays.
      summary: Change a guest's name and profile
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuestProfile'
            examples:
              Example:
                value:
                  name: The pilot
                  profile: Knows every reef.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
  /api/v1/guests/{guest_id}/death:
    post:
      operationId: record_guest_death
      description: It can never be hosted again.
      summary: Record a guest's death
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: Lost overboard.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
      x-asks-first: true
  /api/v1/guests/{guest_id}/events:
    get:
      operationId: list_guest_events
      summary: What has happened to a guest
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/guest_id'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - guests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/guests/{guest_id}/hand-over:
    post:
      operationId: hand_over_guest
      summary: Hand a guest and its notes to another Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GuestHandover'
            examples:
              Example:
                value:
                  master_id: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/guests/{guest_id}/host:
    post:
      operationId: host_guest
      summary: Place a free guest in a fleet
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Hosting'
            examples:
              Example:
                value:
                  fleet_id: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
  /api/v1/guests/{guest_id}/notes:
    get:
      operationId: get_guest_notes
      description: They are empty for anyone but its Master.
      summary: Your notes on a guest
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notes'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    put:
      operationId: keep_guest_notes
      summary: Replace your notes on a guest
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewNotes'
            examples:
              Example:
                value:
                  text: A spy.
                  seen: 0
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/guests/{guest_id}/options:
    get:
      operationId: get_guest_options
      summary: What you may do with a guest now
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GuestOptions'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/guests/{guest_id}/release:
    post:
      operationId: release_guest
      summary: Let a guest leave its host
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: She goes ashore.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
  /api/v1/guests/{guest_id}/retain:
    post:
      operationId: retain_guest
      summary: Keep a guest aboard after a succession
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: She stays.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
  /api/v1/guests/{guest_id}/void-death:
    post:
      operationId: void_guest_death
      description: A hosted guest's death is a ruling, and is voided as one.
      summary: Void the death of a guest without a host
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/guest_id'
      tags:
      - guests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reason'
            examples:
              Example:
                value:
                  reason: The wrong guest.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - keep_guests
  /api/v1/inbox:
    get:
      operationId: list_inbox
      description: A Master also finds the moves that are held up for want of a Master
        or of their player. Those have `advice`.
      summary: The moves that you owe, as a player or as a Master, in all your campaigns
      parameters:
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - inbox
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InboxRowPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/invitations/{invitation_id}:
    get:
      operationId: get_invitation
      summary: An invitation
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/invitation_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invitation'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    delete:
      operationId: revoke_invitation
      summary: Revoke an invitation
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/invitation_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/items/{item_id}:
    get:
      operationId: get_item
      summary: An item
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/item_id'
      tags:
      - ledgers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Item'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/items/{item_id}/corrections:
    post:
      operationId: restate_item
      description: For a Master, while the fleet is in port. A copy with a new id
        takes the item's place.
      summary: Correct an item's figures
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/item_id'
      tags:
      - corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Restatement'
            examples:
              Example:
                value:
                  reason: Refitted.
                  spec:
                    name: Gunboat
                    kind: ship
                    price: 20
                    crew: 4
                    power: 8
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - adjust
  /api/v1/items/{item_id}/ledger-entries:
    get:
      operationId: list_item_ledger_entries
      summary: An item's changes of hands and of condition
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/item_id'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - ledgers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LedgerEntryPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/lots/{lot_id}:
    get:
      operationId: get_lot
      summary: A lot, sold or not
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/lot_id'
      tags:
      - market
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Lot'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/members/{member_id}:
    get:
      operationId: get_member
      summary: A member
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/member_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Member'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/members/{member_id}/invite-back:
    post:
      operationId: invite_back
      summary: Make an invitation that returns a former member to their place
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/member_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/members/{member_id}/make-master:
    post:
      operationId: make_master
      summary: Make a player a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/member_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/members/{member_id}/make-owner:
    post:
      operationId: pass_ownership
      description: The new owner becomes a Master, and the old one stays one.
      summary: Pass a campaign's ownership on
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/member_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/members/{member_id}/remove:
    post:
      operationId: remove_member
      summary: Remove a member
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/member_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/members/{member_id}/unmake-master:
    post:
      operationId: unmake_master
      summary: Make a Master a player, or step down yourself
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/member_id'
      tags:
      - members
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/notifications:
    get:
      operationId: list_notifications
      description: A notification comes a few seconds after its cause, and is kept
        for 60 days. To miss nothing, read the events.
      summary: What concerns you, in all your campaigns
      parameters:
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: seen
        schema:
          type: boolean
      tags:
      - inbox
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NotificationPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/notifications/seen:
    post:
      operationId: mark_notifications_seen
      description: Reading them through the API marks nothing by itself.
      summary: Mark your notifications as seen
      parameters:
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      tags:
      - inbox
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NotificationMark'
            examples:
              Example:
                value:
                  up_to_id: 42
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Nothing'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/offers/{offer_id}:
    get:
      operationId: get_offer
      summary: An offer, with its breakdown and its exact odds
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/offer_id'
      tags:
      - offers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Offer'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/offers/{offer_id}/decline:
    post:
      operationId: decline_offer
      summary: Decline an offer that is not compulsory
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/offer_id'
      tags:
      - offers
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - decline
  /api/v1/offers/{offer_id}/left-out:
    put:
      operationId: leave_out
      description: It holds for the pick that follows, whether that is sent as a pick
        or typed in an entry.
      summary: Leave units or treasures out of a check
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/offer_id'
      tags:
      - offers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LeftOut'
            examples:
              Example:
                value:
                  left_out_ids:
                  - 12
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - pick
  /api/v1/offers/{offer_id}/overrule-value:
    post:
      operationId: overrule_value
      description: The difference is kept as the offer's `modifier`, so leaving a
        unit out still tells.
      summary: Overrule the value of an open offer
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/offer_id'
      tags:
      - overruling
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ValueOverrule'
            examples:
              Example:
                value:
                  value: 9
                  reason: The pilot knows this reef.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - overrule
  /api/v1/offers/{offer_id}/pick:
    post:
      operationId: pick_target
      description: If the value falls short, the DS die is rolled in a moment. Read
        the offer until it has `succeeded` or `failed`.
      summary: Pick a target
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/offer_id'
      tags:
      - offers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Pick'
            examples:
              Example:
                value:
                  target: 10
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - pick
  /api/v1/offers/{offer_id}/pick/preview:
    post:
      operationId: preview_pick
      summary: The value and the odds with some items left out
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/offer_id'
      tags:
      - offers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PickDraft'
            examples:
              Example:
                value:
                  left_out_ids:
                  - 12
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PickPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/packs/{pack_id}/open:
    post:
      operationId: open_pack
      description: For a Master, who then keeps its entries. Its expeditions are opened
        one by one.
      summary: Open a pack's atlas and its encounters
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/pack_id'
      tags:
      - packs
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/pictures/{picture_id}:
    get:
      operationId: get_picture
      summary: A picture's file
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/picture_id'
      tags:
      - pictures
      security:
      - token: []
      responses:
        '200':
          content:
            image/webp:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/port-offers/{port_offer_id}:
    get:
      operationId: get_port_offer
      summary: An offer in port, with its breakdown and its exact odds
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/port_offer_id'
      tags:
      - port_offers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PortOffer'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/port-offers/{port_offer_id}/decline:
    post:
      operationId: decline_in_port
      summary: Decline an offer in port that is not compulsory
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/port_offer_id'
      tags:
      - port_offers
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - decline
  /api/v1/port-offers/{port_offer_id}/pick:
    post:
      operationId: pick_in_port
      description: If the value falls short, the DS die is rolled at once, from the
        port log's seed.
      summary: Pick a target of an offer in port
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/port_offer_id'
      tags:
      - port_offers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PortPick'
            examples:
              Example:
                value:
                  target: 10
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - pick
  /api/v1/posts/{post_id}:
    get:
      operationId: get_post
      summary: A post
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Post'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_post
      description: Its dice and its declarations stay as they were.
      summary: Reword a post
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PostChange'
            examples:
              Example:
                value:
                  text: 北へ行きましょう。
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: delete_post
      description: The post's rolls, and what it did in the game, stay in view.
      summary: Take your own words down
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/posts/{post_id}/hide:
    post:
      operationId: hide_post
      summary: Hide a post's words, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reason'
            examples:
              Example:
                value:
                  reason: 本筋のネタバレのため。
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/posts/{post_id}/history:
    get:
      operationId: get_post_history
      summary: A post's wordings, as far as you may read them
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostHistory'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/posts/{post_id}/restore:
    post:
      operationId: restore_post
      summary: Put back the words of a deleted or hidden post
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/posts/{post_id}/reveal:
    post:
      operationId: reveal_secret
      description: |-
        Its earlier wordings go with it. So do the parts of a post that has no open text, as far as you can read them.
        In a thread for Masters only, it is shown to the Masters and to no one else.
      summary: Show everyone a secret post, part or roll, for good
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/post_id'
      tags:
      - posts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reveal'
            examples:
              Example:
                value:
                  audience_id: 7
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/queue:
    get:
      operationId: list_queue
      description: What waits for a Master and is yours to rule on, whoever has claimed
        it.
      summary: The review queue of all your campaigns
      parameters:
      - $ref: '#/components/parameters/cursor'
      - in: query
        name: fleet_id
        schema:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      - in: query
        name: kind
        schema:
          type: string
          minLength: 1
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      tags:
      - queue
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WaitingPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/rulings/{ruling_id}:
    get:
      operationId: get_ruling
      summary: A ruling
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/ruling_id'
      tags:
      - corrections
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ruling'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/rulings/{ruling_id}/flag:
    post:
      operationId: flag_ruling
      description: It then waits for a Master to uphold or void it. Play goes on meanwhile.
      summary: Question a ruling on your fleet
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/ruling_id'
      tags:
      - corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reason'
            examples:
              Example:
                value:
                  reason: That boat was not sent.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - flag
  /api/v1/rulings/{ruling_id}/uphold:
    post:
      operationId: uphold_ruling
      summary: Let a flagged ruling stand
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/ruling_id'
      tags:
      - corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reason'
            examples:
              Example:
                value:
                  reason: It is in the formation.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/rulings/{ruling_id}/void:
    post:
      operationId: void_ruling
      description: The ledger gets reversing entries, and nothing is deleted. What
        others have since built on stays.
      summary: Take a ruling back, with what followed from it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/ruling_id'
      tags:
      - corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Void'
            examples:
              Example:
                value:
                  reason: I misread the entry.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - void
  /api/v1/rulings/{ruling_id}/void/preview:
    post:
      operationId: preview_void
      description: For a Master who may void the ruling. It lists every change to
        every fleet's sheet.
      summary: What a void would undo, and where it would stop
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/ruling_id'
      tags:
      - corrections
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VoidPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/rulings/{ruling_id}/void/stops:
    get:
      operationId: get_void_stops
      description: Empty while the ruling stands.
      summary: Where the void of a ruling stopped, and which of those stops have been
        compensated
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/ruling_id'
      tags:
      - corrections
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VoidStops'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/saved-formations/{saved_formation_id}:
    delete:
      operationId: delete_saved_formation
      summary: Delete a saved formation
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/saved_formation_id'
      tags:
      - formations
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - save_formation
      x-asks-first: true
  /api/v1/saved-offers/{saved_offer_id}:
    delete:
      operationId: delete_saved_offer
      description: The answer is the offer as it was.
      summary: Delete a saved offer
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/saved_offer_id'
      tags:
      - saved_offers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SavedOffer'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/scenes/{scene_id}:
    get:
      operationId: get_scene
      summary: A scene
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/scene_id'
      tags:
      - scenes
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scene'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/scenes/{scene_id}/accept:
    post:
      operationId: accept_scene
      description: Both fleets must be in port. Each pays the wager and gets a voyage,
        which is played like any other.
      summary: Accept a scene
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/scene_id'
      tags:
      - scenes
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - challenge
      x-asks-first: true
  /api/v1/scenes/{scene_id}/award-wager:
    post:
      operationId: award_wager
      summary: Award the wager, once both fleets have left the stage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/scene_id'
      tags:
      - scenes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Award'
            examples:
              Example:
                value:
                  winner_id: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - award_wager
  /api/v1/scenes/{scene_id}/drop:
    post:
      operationId: drop_scene
      summary: Call a proposed scene off, from either side
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/scene_id'
      tags:
      - scenes
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - drop_scene
  /api/v1/tables/{table_id}:
    get:
      operationId: get_table
      summary: A side table, with what you see of it and the moves that you can make
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/tables/{table_id}/award:
    post:
      operationId: award_at_table
      summary: Award a fleet something, once a table has closed
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TableAward'
            examples:
              Example:
                value:
                  fleet_id: 1
                  assets: 10
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/tables/{table_id}/call-off:
    post:
      operationId: call_off_table
      summary: Close a table before play begins
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/tables/{table_id}/leave-seat:
    post:
      operationId: leave_seat
      summary: Take a character away before play begins
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Seating'
            examples:
              Example:
                value:
                  character_id: 3
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/tables/{table_id}/moves:
    post:
      operationId: make_table_move
      summary: Make one of the table's `allowed_moves`
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTableMove'
            examples:
              Example:
                value:
                  move: end_scene
                  answers: {}
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/tables/{table_id}/start:
    post:
      operationId: start_table
      summary: Begin play
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: 酒場の隅に人だかりができる。
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/tables/{table_id}/story:
    post:
      operationId: write_at_table
      summary: Tell the story from your seat
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Story'
            examples:
              Example:
                value:
                  text: 袖をまくって席に着く。
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-asks-first: true
  /api/v1/tables/{table_id}/story/preview:
    post:
      operationId: preview_at_table
      summary: See what a text would do at a table
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StoryDraft'
            examples:
              Example:
                value:
                  text: 席に着く。
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoryPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/tables/{table_id}/take-seat:
    post:
      operationId: take_seat
      description: A player brings one of their own, and a Master an NPC. It can also
        join a scene that is under way.
      summary: Bring a character to a table
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/table_id'
      tags:
      - tables
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Seating'
            examples:
              Example:
                value:
                  character_id: 3
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}:
    get:
      operationId: get_thread
      summary: A thread
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Thread'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_thread
      summary: Rename a thread
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ThreadTitle'
            examples:
              Example:
                value:
                  title: 北航路の相談
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/lock:
    post:
      operationId: lock_thread
      summary: Lock a thread, so that only the Masters write in it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/pin:
    post:
      operationId: pin_thread
      summary: Pin a thread to the top of the board
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/posts:
    get:
      operationId: list_posts
      description: The campaign's events tell of edits, and of secrets that are revealed
        behind your cursor.
      summary: A thread's posts
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - in: query
        name: number
        schema:
          type: integer
          maximum: 999999999
          minimum: 0
        description: The one post with this number, as in `>>12`.
      - $ref: '#/components/parameters/order'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - posts
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: post_comment
      description: 'Its dice are rolled at once: read them from the post that the
        event''s `post_id` names.'
      summary: Post a comment in any thread
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - posts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewComment'
            examples:
              Example:
                value:
                  text: 風向きを見ます。[[2D6]]
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/posts/preview:
    post:
      operationId: preview_comment
      summary: See how a text would be shown, and who would read each part
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - posts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommentDraft'
            examples:
              Example:
                value:
                  text: '**了解**。[secret]実は地図がある。[/secret]'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CommentPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/read:
    post:
      operationId: mark_thread_read
      description: Reading through the API marks nothing by itself.
      summary: Mark a thread as read
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadMark'
            examples:
              Example:
                value:
                  up_to_post_id: 120
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Nothing'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/roll-log:
    get:
      operationId: get_roll_log
      summary: A thread's whole roll log, as the file that `fleet-voyage verify` checks
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - rolls
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RollLog'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/threads/{thread_id}/rolls:
    get:
      operationId: list_rolls
      description: That a secret roll exists is public; what it is, is not.
      summary: A thread's rolls
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - rolls
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RollPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/threads/{thread_id}/rotate-seed:
    post:
      operationId: rotate_seed
      summary: Reveal the seed of an open-ended thread, and commit to a new one
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - rolls
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/unlock:
    post:
      operationId: unlock_thread
      summary: Unlock a thread
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/threads/{thread_id}/unpin:
    post:
      operationId: unpin_thread
      summary: Unpin a thread
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/thread_id'
      tags:
      - threads
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/trades/{trade_id}:
    get:
      operationId: get_trade
      summary: A trade, with the terms on the table
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Trade'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/trades/{trade_id}/accept:
    post:
      operationId: accept_trade
      summary: Accept the terms, which then wait for a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TradeAnswer'
            examples:
              Example:
                value:
                  seen: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - trade
      x-asks-first: true
  /api/v1/trades/{trade_id}/approve:
    post:
      operationId: approve_trade
      description: For a Master with no fleet in it. Everything changes hands at once,
        or nothing does.
      summary: Approve an agreed trade
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TradeAnswer'
            examples:
              Example:
                value:
                  seen: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - approve_trade
  /api/v1/trades/{trade_id}/counter:
    post:
      operationId: counter_trade
      description: They replace the old ones whole, and are written from your side.
        The other side must accept again.
      summary: Offer other terms
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CounterOffer'
            examples:
              Example:
                value:
                  seen: 1
                  give_ids:
                  - 12
                  ask_assets: 30
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - trade
      x-asks-first: true
  /api/v1/trades/{trade_id}/decline:
    post:
      operationId: decline_trade
      summary: Decline the terms, which ends the trade
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TradeAnswer'
            examples:
              Example:
                value:
                  seen: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - drop_trade
  /api/v1/trades/{trade_id}/obstacles:
    get:
      operationId: get_trade_obstacles
      description: Nothing is set aside while a trade waits, so an item may have been
        sold or sent to sea.
      summary: What would stop an open trade now
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TradeObstacles'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/trades/{trade_id}/reject:
    post:
      operationId: reject_trade
      summary: Reject an agreed trade
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TradeRejection'
            examples:
              Example:
                value:
                  seen: 1
                  reason: The two fleets are an ocean apart.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - approve_trade
  /api/v1/trades/{trade_id}/withdraw:
    post:
      operationId: withdraw_trade
      summary: Withdraw from terms that you wrote or accepted
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/trade_id'
      tags:
      - trades
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TradeAnswer'
            examples:
              Example:
                value:
                  seen: 1
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - drop_trade
  /api/v1/voyages/{voyage_id}:
    get:
      operationId: get_voyage
      description: Its posts are in the thread `thread_id`.
      summary: A voyage, with what you may do and whose move it is
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - voyages
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Voyage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/actions:
    get:
      operationId: list_actions
      description: Those that are ready for a ruling are in the voyage's `waiting_on`.
      summary: What was declared on a voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: state
        schema:
          enum:
          - waiting
          - ruled
          - refused
          - withdrawn
          - cancelled
          - merged
          - done
          - ignored
          type: string
          minLength: 1
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActionPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/battles:
    get:
      operationId: list_battles
      summary: A voyage's battles
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - battles
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattlePage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/cancel:
    post:
      operationId: cancel_voyage
      description: 'It is no reroll: the fleet''s next voyage keeps this stage.'
      summary: Cancel a voyage that has not sailed
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - stage
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - cancel
      x-asks-first: true
  /api/v1/voyages/{voyage_id}/choices:
    get:
      operationId: get_choices
      description: |-
        Only its player is told them, since they may follow from the fleet's secrets. The step's text is the latest
        post of the kind `expedition.arrived`, or `expedition.happened` if the step has effects.
      summary: The choices before a fleet on an expedition
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - expedition_steps
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StepChoices'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: take_choice
      description: An entry that ends with its label in 【】 does the same. It is refused
        while an action waits for a Master.
      summary: Take one of an expedition's choices
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - expedition_steps
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TakenChoice'
            examples:
              Example:
                value:
                  label: Climb the cliff
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - choose
  /api/v1/voyages/{voyage_id}/choose-stage:
    post:
      operationId: choose_stage
      summary: Roll or choose the stage again, after a Master has voided it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - stage
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StageChoice'
            examples:
              Example:
                value:
                  time: 7
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - choose_stage
      x-asks-first: true
  /api/v1/voyages/{voyage_id}/close-report:
    post:
      operationId: close_report
      description: Once the report has waited for as many days as the house rules
        say.
      summary: Stop waiting for the result, and take the DSP that was promised
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - homecoming
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - close_report
      x-asks-first: true
  /api/v1/voyages/{voyage_id}/conclude:
    post:
      operationId: conclude_voyage
      description: Whatever is open lapses, and the fleet goes to market.
      summary: End play, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: Night falls.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - conclude
  /api/v1/voyages/{voyage_id}/conditions:
    put:
      operationId: set_conditions
      summary: Declare combat, or contest the retreat
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Conditions'
            examples:
              Example:
                value:
                  engaged: true
                  retreat_contested: false
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - set_conditions
  /api/v1/voyages/{voyage_id}/damages:
    get:
      operationId: list_damages
      description: It falls oldest first, so the first of `?settled=false` is the
        one that waits.
      summary: The damage that a voyage has taken
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: settled
        schema:
          type: boolean
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - damage
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DamagePage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/end-game:
    post:
      operationId: end_game
      description: The voyage closes at once. A dead leader can be succeeded; the
        loss of the flagship ends the fleet.
      summary: Rule a game over
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameOver'
            examples:
              Example:
                value:
                  how: leader_died
                  text: The mast falls.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - end_game
      x-asks-first: true
  /api/v1/voyages/{voyage_id}/entries:
    post:
      operationId: write_entry
      description: Each action then waits for a Master. In a scene the entry is sealed,
        and sending another replaces it.
      summary: Write a logbook entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntry'
            examples:
              Example:
                value:
                  text: The fog lifts. 【Search the cove】
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - write_entry
      x-asks-first: true
  /api/v1/voyages/{voyage_id}/entries/preview:
    post:
      operationId: preview_entry
      description: Nothing is rolled. A text that could not be posted is refused here
        too.
      summary: How an entry would be read
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntry'
            examples:
              Example:
                value:
                  text: The fog lifts. 【Search the cove】
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntryPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/voyages/{voyage_id}/expedition:
    post:
      operationId: make_voyage_an_expedition
      description: For a Master. It holds only what they may read. The event has its
        `expedition_id`.
      summary: Start an expedition whose draft is a voyage's rulings
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - retelling
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/voyages/{voyage_id}/foe-orders:
    put:
      operationId: command_foe
      description: Give them before you rule on the round's last action. Without orders,
        the foe follows its temper.
      summary: Give the foe its orders for its next turn
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - battles
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FoeOrders'
            examples:
              Example:
                value:
                  automatic: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - command_foe
  /api/v1/voyages/{voyage_id}/formation:
    get:
      operationId: get_formation
      description: It is empty until the voyage sets sail.
      summary: A voyage's formation, as damage has left it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - voyages
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Formation'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/hand-over:
    post:
      operationId: hand_over_voyage
      description: They get its notes, and whatever it asks of the Masters is claimed
        for them.
      summary: Put a Master in charge of a voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - handover
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VoyageHandover'
            examples:
              Example:
                value:
                  master_id: 2
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/voyages/{voyage_id}/handover-options:
    get:
      operationId: get_handover_options
      summary: To whom you may hand a voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - handover
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HandoverOptions'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/narrations:
    post:
      operationId: narrate
      description: To narrate a contested retreat is to let the fleet go.
      summary: Tell what happens, with no check
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Narration'
            examples:
              Example:
                value:
                  action_ids:
                  - 5
                  outcome:
                    text: A chest lies in the sand.
                    assets: 10
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - narrate
  /api/v1/voyages/{voyage_id}/notes:
    get:
      operationId: get_voyage_notes
      description: They are empty for anyone but the Master in charge.
      summary: Your notes on a voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - handover
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notes'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    put:
      operationId: keep_voyage_notes
      description: Take charge of it first, by handing it over to yourself.
      summary: Replace your notes on a voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - handover
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewNotes'
            examples:
              Example:
                value:
                  text: The wreck is bait.
                  seen: 0
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/voyages/{voyage_id}/offers:
    get:
      operationId: list_offers
      description: '`?state=open` gives those that wait for a pick.'
      summary: A voyage's offers
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - in: query
        name: state
        schema:
          enum:
          - open
          - rolling
          - succeeded
          - failed
          - declined
          - lapsed
          - void
          type: string
          minLength: 1
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - offers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OfferPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: make_offer
      description: The outcome of the picked tier applies as soon as the die falls.
        Only the preview warns of bad odds.
      summary: Offer targets
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewOffer'
            examples:
              Example:
                value:
                  action_ids:
                  - 5
                  formula_key: standard
                  tiers:
                  - target: 7
                    hint: The beach
                    success:
                      text: Driftwood and coins.
                      assets: 5
                  - target: 10
                    hint: The wreck
                    success:
                      loot:
                      - catalog_entry_id: 1
                    failure:
                      damage: 1D3
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - offer
  /api/v1/voyages/{voyage_id}/offers/preview:
    post:
      operationId: preview_offer
      description: |-
        Without `formula_key`, the check suits the first action. Without `tiers`, they are those of the saved offer scaled
        to this fleet, or else `suggested_targets` with no outcomes. With `from_world`, the suggested targets come from the
        place's danger or from the foe instead, and have outcomes. Send `formula_key` and `tiers` on to make the offer.
      summary: An offer's value, odds and warnings, with suggestions for what you
        leave out
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OfferDraft'
            examples:
              Example:
                value:
                  action_ids:
                  - 5
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OfferPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/voyages/{voyage_id}/overrule-crew:
    post:
      operationId: overrule_crew
      description: The fleet's people follow, and so does whether the unit operates.
      summary: Overrule a unit's living crew
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - overruling
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CrewOverrule'
            examples:
              Example:
                value:
                  item_id: 12
                  crew: 2
                  reason: One swam back.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - overrule
  /api/v1/voyages/{voyage_id}/refusals:
    post:
      operationId: refuse_actions
      summary: Refuse actions
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - rulings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Refusal'
            examples:
              Example:
                value:
                  action_ids:
                  - 5
                  reason: No boat can land.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - refuse
  /api/v1/voyages/{voyage_id}/repair:
    post:
      operationId: repair_units
      description: The fleet's market has the `repair_quotes`. There is no credit.
      summary: Repair or scrap the disabled units, which closes the voyage
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - homecoming
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Repair'
            examples:
              Example:
                value:
                  item_ids:
                  - 12
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - repair
      x-asks-first: true
  /api/v1/voyages/{voyage_id}/report:
    get:
      operationId: get_report
      summary: The report of a voyage, as far as it has come
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - homecoming
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    post:
      operationId: send_report
      description: The voyage then waits for its result, unless the fleet was forced
        to retreat. An expedition pays it at once.
      summary: Send the report, which closes the market
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - homecoming
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Words'
            examples:
              Example:
                value:
                  text: All hands are well.
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - report
  /api/v1/voyages/{voyage_id}/result:
    post:
      operationId: give_result
      description: The voyage closes, unless there are units to repair.
      summary: Give the result
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - homecoming
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Result'
            examples:
              Example:
                value:
                  dsp: 2
                  text: Well sailed.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - give_result
  /api/v1/voyages/{voyage_id}/retreat:
    post:
      operationId: retreat
      description: Offers that may be declined lapse. Other open business is settled
        first, and a contested retreat needs a ruling.
      summary: Retreat, which ends play
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Retreat'
            examples:
              Example:
                value:
                  seen: 4
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - retreat
  /api/v1/voyages/{voyage_id}/sealed-entry:
    get:
      operationId: get_sealed_entry
      description: For anyone else there is none.
      summary: The entry that you have sealed in a scene
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SealedEntry'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/voyages/{voyage_id}/set-sail:
    post:
      operationId: set_sail
      description: The entry needs at least one action, except on an expedition. The
        formation cannot be changed afterwards.
      summary: Submit the formation with the first entry
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FirstEntry'
            examples:
              Example:
                value:
                  text: The fog lifts. 【Search the cove】
                  placements:
                  - item_id: 12
                  - item_id: 15
                    parent_id: 12
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - set_sail
  /api/v1/voyages/{voyage_id}/set-sail/preview:
    post:
      operationId: preview_set_sail
      summary: How a formation and a first entry would be read
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FirstEntry'
            examples:
              Example:
                value:
                  text: The fog lifts. 【Search the cove】
                  placements:
                  - item_id: 12
                  - item_id: 15
                    parent_id: 12
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FirstEntryPreview'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/voyages/{voyage_id}/set-stage:
    post:
      operationId: set_stage
      summary: Set the stage, as a Master
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - stage
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StageRuling'
            examples:
              Example:
                value:
                  place: 0
                  time: 11
                  place_name: The drowned tower
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - set_stage
  /api/v1/voyages/{voyage_id}/step:
    put:
      operationId: send_to_step
      description: |-
        For a Master who has opened the expedition, or the encounter if the fleet sails free. It answers the actions that
        wait, and open offers lapse.
      summary: Send a fleet to any step of its expedition
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - expedition_steps
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextStep'
            examples:
              Example:
                value:
                  step: beach
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - send_to_step
  /api/v1/voyages/{voyage_id}/take-back-retreat:
    post:
      operationId: take_back_retreat
      description: Until the fleet has bought, sold or reported. The offers that it
        passed up open again, and the price die stands.
      summary: Take a retreat back
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - take_back_retreat
  /api/v1/voyages/{voyage_id}/void-retreat:
    post:
      operationId: void_retreat
      description: As taking it back, but by a Master.
      summary: Void a retreat
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - entries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VoidRetreat'
            examples:
              Example:
                value:
                  reason: Only the cave.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - void_retreat
  /api/v1/voyages/{voyage_id}/void-stage:
    post:
      operationId: void_stage
      summary: Void the stage, so that it is decided again
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/voyage_id'
      tags:
      - stage
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reason'
            examples:
              Example:
                value:
                  reason: The wrong chart.
        required: true
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
      x-moves:
      - void_stage
  /api/v1/waiting/{waiting_id}/claim:
    post:
      operationId: claim
      summary: Claim an item of the review queue, which keeps the other Masters off
        it
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/waiting_id'
      tags:
      - queue
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Claim'
            examples:
              Example:
                value:
                  take_over: false
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/waiting/{waiting_id}/release:
    post:
      operationId: release_claim
      summary: Give up your claim
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/waiting_id'
      tags:
      - queue
      security:
      - token: []
      responses:
        '200':
          $ref: '#/components/responses/Event'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/webhook-deliveries/{webhook_delivery_id}/redeliver:
    post:
      operationId: redeliver_webhook_delivery
      summary: Send a delivery again, under the same message id
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/webhook_delivery_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDelivery'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/webhooks/{webhook_id}:
    get:
      operationId: get_webhook
      summary: A webhook
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/webhook_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
    patch:
      operationId: change_webhook
      summary: Change a webhook, or turn it on or off
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/webhook_id'
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookChange'
            examples:
              Example:
                value:
                  kinds: []
                  turns: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
    delete:
      operationId: delete_webhook
      summary: Delete a webhook and its log
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/webhook_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
  /api/v1/webhooks/{webhook_id}/deliveries:
    get:
      operationId: list_webhook_deliveries
      summary: A webhook's delivery log
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/cursor'
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/order'
      - $ref: '#/components/parameters/webhook_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDeliveryPage'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
  /api/v1/webhooks/{webhook_id}/ping:
    post:
      operationId: ping_webhook
      summary: Send a test
      parameters:
      - $ref: '#/components/parameters/Acting-For'
      - $ref: '#/components/parameters/Dice-Nonce'
      - $ref: '#/components/parameters/Idempotency-Key'
      - $ref: '#/components/parameters/webhook_id'
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDelivery'
          description: ''
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/Throttled'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/NotJson'
components:
  schemas:
    Aboard:
      type: object
      properties:
        name:
          type: string
        death_event_id:
          type: integer
          nullable: true
      required:
      - death_event_id
      - name
    Absence:
      type: object
      properties:
        last_day:
          type: string
          format: date
          description: In your own time zone.
        note:
          type: string
      required:
      - last_day
    Account:
      type: object
      properties:
        username:
          type: string
        name:
          type: string
        time_zone:
          type: string
      required:
      - name
      - time_zone
      - username
    Action:
      type: object
      description: One declaration of an entry.
      properties:
        id:
          type: integer
        voyage_id:
          type: integer
        post_id:
          type: integer
        kind:
          enum:
          - search
          - research
          - develop
          - scout
          - attack
          - defend
          - negotiate
          - use
          - sell
          - buy
          - pick
          - retreat
          - free
          type: string
        text:
          type: string
        line:
          type: integer
          nullable: true
          description: In the post.
        state:
          enum:
          - waiting
          - ruled
          - refused
          - withdrawn
          - cancelled
          - merged
          - done
          - ignored
          type: string
        settled_event_id:
          type: integer
          nullable: true
      required:
      - id
      - kind
      - line
      - post_id
      - settled_event_id
      - state
      - text
      - voyage_id
    ActionPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Action'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    AddedWebhook:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        name:
          type: string
        shown_url:
          type: string
          description: The URL's beginning. The whole is a secret, and is never given
            back.
        format:
          enum:
          - discord
          - standard
          type: string
        kinds:
          type: array
          items:
            type: string
        turns:
          type: boolean
        with_secrets:
          type: boolean
        discord_user_id:
          type: string
        enabled:
          type: boolean
        stopped:
          enum:
          - by_hand
          - gone
          - no_thread
          - locked
          - refused
          - new_password
          - restored
          - failing
          - null
          type: string
          nullable: true
          description: Why it is off.
        failing_since:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
        secret:
          type: string
          description: Verifies the signatures. No other operation gives it.
      required:
      - campaign_id
      - created_at
      - discord_user_id
      - enabled
      - failing_since
      - format
      - id
      - kinds
      - name
      - secret
      - shown_url
      - stopped
      - turns
      - with_secrets
    Adjustment:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
        changes:
          $ref: '#/components/schemas/BalanceChanges'
        give:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
        take_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        mend_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Disabled units that are repaired for nothing.
          maxItems: 200
        compensates:
          $ref: '#/components/schemas/CompensatedStop'
      required:
      - reason
    Allocation:
      type: object
      properties:
        points:
          allOf:
          - $ref: '#/components/schemas/BaseValues'
          description: What to add to each base value.
      required:
      - points
    Application:
      type: object
      properties:
        flagship:
          $ref: '#/components/schemas/Spec'
        means:
          allOf:
          - $ref: '#/components/schemas/Means'
          description: Before the points and the order are paid for.
        points:
          $ref: '#/components/schemas/BaseValues'
        order:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
        dsp_left:
          type: integer
        assets_left:
          type: integer
        version:
          type: integer
      required:
      - assets_left
      - dsp_left
      - flagship
      - means
      - order
      - points
      - version
    Approval:
      type: object
      properties:
        text:
          type: string
          description: Words to go with it.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    Ask:
      type: object
      description: One question. Answer `one` with a choice's value, `several` with
        a list of them, and `flag` with a boolean.
      properties:
        name:
          type: string
          description: Its key in `answers`.
        type:
          enum:
          - one
          - several
          - number
          - text
          - flag
          type: string
        label:
          type: string
        help:
          type: string
        required:
          type: boolean
        default:
          nullable: true
          description: What it is taken to be when it is left out.
        choices:
          type: array
          items:
            $ref: '#/components/schemas/Choice'
        least:
          type: integer
          nullable: true
          description: The smallest number, or the fewest choices.
        most:
          type: integer
          nullable: true
          description: The largest number, the most choices, or the most characters.
        ordered:
          type: boolean
          description: The order of the choices matters.
      required:
      - choices
      - default
      - help
      - label
      - least
      - most
      - name
      - ordered
      - required
      - type
    AtlasEntry:
      type: object
      description: Something in the world that you know of. Of `place`, `project`
        and `mark`, only that of its kind is set.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        kind:
          enum:
          - place
          - faction
          - person
          - npc_fleet
          - page
          - project
          - mark
          - table
          type: string
        name:
          type: string
        text:
          type: string
          description: A reference page's text is the first post of `thread_id`.
        public:
          type: boolean
          description: Everyone knows it.
        has_picture:
          type: boolean
        guest_id:
          type: integer
          nullable: true
        thread_id:
          type: integer
          nullable: true
        discoverer_id:
          type: integer
          nullable: true
          description: The fleet that came across it first.
        holder_id:
          type: integer
          nullable: true
          description: The fleet that holds the place.
        place:
          allOf:
          - $ref: '#/components/schemas/Place'
          nullable: true
        project:
          allOf:
          - $ref: '#/components/schemas/ProjectTerms'
          nullable: true
        mark:
          allOf:
          - $ref: '#/components/schemas/MarkRules'
          nullable: true
        prepared:
          allOf:
          - $ref: '#/components/schemas/Prepared'
          nullable: true
          description: Null unless you keep the entry.
      required:
      - campaign_id
      - discoverer_id
      - guest_id
      - has_picture
      - holder_id
      - id
      - kind
      - mark
      - name
      - place
      - prepared
      - project
      - public
      - text
      - thread_id
    AtlasEntryChange:
      type: object
      description: What is left out stays as it is.
      properties:
        text:
          type: string
          description: For all who know the entry.
        masters_text:
          type: string
          description: For the Masters who keep it.
        place:
          $ref: '#/components/schemas/Place'
        npc_fleet:
          $ref: '#/components/schemas/NpcFleet'
        project:
          $ref: '#/components/schemas/Project'
        mark:
          $ref: '#/components/schemas/MarkRules'
        table:
          $ref: '#/components/schemas/RandomTable'
        name:
          type: string
          maxLength: 60
        make_good:
          type: boolean
          description: An NPC fleet is whole again at its next meeting.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    AtlasEntryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AtlasEntry'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Attachment:
      type: object
      properties:
        id:
          type: integer
        picture_id:
          type: integer
        alt:
          type: string
        width:
          type: integer
        height:
          type: integer
      required:
      - alt
      - height
      - id
      - picture_id
      - width
    Audience:
      type: object
      description: Who reads a secret.
      properties:
        id:
          type: integer
        masters:
          type: boolean
          description: The Masters do, but for those whose own fleet it is about.
        among_masters:
          type: boolean
          description: No one but a Master does, even once it is revealed.
        reader_ids:
          type: array
          items:
            type: integer
          readOnly: true
          description: Empty once it is revealed.
        reveal_event_id:
          type: integer
          nullable: true
          description: Since which everyone does.
      required:
      - among_masters
      - id
      - masters
      - reader_ids
      - reveal_event_id
    Award:
      type: object
      properties:
        winner_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Null is a draw.
        text:
          type: string
          description: Words to go with it.
      required:
      - winner_id
    BalanceChanges:
      type: object
      description: What to add to each number. Below zero takes away.
      properties:
        assets:
          type: integer
          maximum: 999999999
          minimum: -999999999
        people:
          type: integer
          maximum: 999999999
          minimum: -999999999
        dsp:
          type: integer
          maximum: 999999999
          minimum: -999999999
        fuel:
          type: integer
          maximum: 999999999
          minimum: -999999999
        arms:
          type: integer
          maximum: 999999999
          minimum: -999999999
        culture:
          type: integer
          maximum: 999999999
          minimum: -999999999
        wit:
          type: integer
          maximum: 999999999
          minimum: -999999999
        craft:
          type: integer
          maximum: 999999999
          minimum: -999999999
        intel:
          type: integer
          maximum: 999999999
          minimum: -999999999
    BaseValues:
      type: object
      properties:
        arms:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        culture:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        wit:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        craft:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        intel:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
    Battle:
      type: object
      description: A voyage's meeting with an NPC fleet. The fleet's own side is the
        voyage's formation.
      properties:
        id:
          type: integer
        voyage_id:
          type: integer
        entry_id:
          type: integer
          description: The NPC fleet, in the atlas.
        name:
          type: string
        under_way:
          type: boolean
        round:
          type: integer
        automatic:
          type: boolean
          description: The foe plays itself.
        units:
          type: array
          items:
            $ref: '#/components/schemas/FoeUnit'
          description: As they stand now.
        weak_spot:
          type: string
          description: Empty until it is scouted.
        stance:
          enum:
          - temper
          - fight
          - flee
          - null
          type: string
          nullable: true
          description: Its order for this round. Null unless you may rule.
      required:
      - automatic
      - entry_id
      - id
      - name
      - round
      - stance
      - under_way
      - units
      - voyage_id
      - weak_spot
    BattlePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Battle'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Berth:
      type: object
      properties:
        item_id:
          type: integer
        name:
          type: string
        label:
          type: string
          description: Its name, with the number that tells it from its namesakes
            in the fleet, such as `Gunboat 2`.
        required_crew:
          type: integer
          description: What it adds to the headcount when it is sent by itself.
        by_itself:
          type: boolean
          description: It can be sent without a parent.
        parent_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The items that it can be put on.
        equipment_slots:
          type: integer
        seats:
          type: integer
          description: For riders.
      required:
      - by_itself
      - equipment_slots
      - item_id
      - label
      - name
      - parent_ids
      - required_crew
      - seats
    BroadcastOffer:
      type: object
      properties:
        fleet_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        formula_key:
          type: string
          description: One of the book's checks, such as `standard`, or the `key`
            of a saved formula.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        text:
          type: string
          description: What you tell the players.
        compulsory:
          type: boolean
      required:
      - fleet_ids
      - formula_key
      - tiers
    BroadcastOutcome:
      type: object
      properties:
        fleet_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        outcome:
          allOf:
          - $ref: '#/components/schemas/Outcome'
          description: It needs its `text`.
      required:
      - fleet_ids
      - outcome
    Call:
      type: object
      description: Up to six fleets' voyages, on one stage and in one thread.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        master_id:
          type: integer
          description: Who posted it.
        title:
          type: string
        opening:
          type: string
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        place:
          type: integer
          description: The row of the place table.
        place_name:
          type: string
        place_entry_id:
          type: integer
          nullable: true
        time:
          type: integer
          description: The row of the time table.
        seats:
          type: integer
        closes_at:
          type: string
          format: date-time
        takes_sign_ups:
          type: boolean
        expedition_id:
          type: integer
          nullable: true
        gauge_id:
          type: integer
          nullable: true
          description: An entry of the atlas.
        foe_id:
          type: integer
          nullable: true
          description: An entry of the atlas.
        state:
          enum:
          - open
          - started
          - called_off
          type: string
        fleet_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Those that have signed up, or that sailed.
        voyage_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Empty until it starts.
        version:
          type: integer
          description: It rises with every move of its voyages.
      required:
      - campaign_id
      - closes_at
      - expedition_id
      - fleet_ids
      - foe_id
      - gauge_id
      - id
      - main_action
      - master_id
      - opening
      - place
      - place_entry_id
      - place_name
      - seats
      - state
      - takes_sign_ups
      - time
      - title
      - version
      - voyage_ids
    CallChanges:
      type: object
      properties:
        title:
          type: string
          maxLength: 60
        opening:
          type: string
          description: Everyone reads it, so it has no secrets.
        seats:
          type: integer
          maximum: 6
          minimum: 1
        last_day:
          type: string
          format: date
          description: In your own time zone.
    CallPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Call'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Campaign:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        description:
          type: string
        language:
          type: string
        open_to_spectators:
          type: boolean
        event_count:
          type: integer
          description: The number of its latest event.
        paused_at:
          type: string
          format: date-time
          nullable: true
        pause_note:
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - description
      - event_count
      - id
      - language
      - name
      - open_to_spectators
      - pause_note
      - paused_at
    CampaignChange:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        description:
          type: string
    CampaignPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Campaign'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    CasualtyReport:
      type: object
      properties:
        deaths:
          type: array
          items:
            $ref: '#/components/schemas/Deaths'
      required:
      - deaths
    CatalogEntry:
      type: object
      properties:
        id:
          type: integer
        spec:
          $ref: '#/components/schemas/Spec'
        version:
          type: integer
          description: It also rises with the campaign's other events.
      required:
      - id
      - spec
      - version
    CatalogEntryChange:
      type: object
      properties:
        spec:
          $ref: '#/components/schemas/SpecRevision'
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - spec
    CatalogEntryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CatalogEntry'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    CatalogImport:
      type: object
      properties:
        file:
          type: string
          description: A CSV, TSV or xlsx file of up to 5 MB, in base64.
        text:
          type: string
          description: 'Instead of `file`: a table as CSV, TSV, Markdown or PukiWiki.'
        remove_missing:
          type: boolean
          default: false
          description: Also remove the entries that the file does not name.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    CatalogImportPreview:
      type: object
      properties:
        added:
          type: array
          items:
            $ref: '#/components/schemas/Spec'
        changed:
          type: array
          items:
            $ref: '#/components/schemas/SpecChange'
        removed:
          type: array
          items:
            $ref: '#/components/schemas/Spec'
        unchanged:
          type: integer
        version:
          type: integer
        columns:
          type: array
          items:
            type: string
          description: The fields that were read. Known entries keep their others.
        skipped_columns:
          type: array
          items:
            type: string
          description: The headings that are not known.
      required:
      - added
      - changed
      - columns
      - removed
      - skipped_columns
      - unchanged
      - version
    CatalogImportVoid:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - reason
    CatalogImportVoidPreview:
      type: object
      properties:
        added:
          type: array
          items:
            $ref: '#/components/schemas/Spec'
        changed:
          type: array
          items:
            $ref: '#/components/schemas/SpecChange'
        removed:
          type: array
          items:
            $ref: '#/components/schemas/Spec'
        unchanged:
          type: integer
        version:
          type: integer
        staying:
          type: array
          items:
            type: string
          description: The names of the entries that have been changed again since.
      required:
      - added
      - changed
      - removed
      - staying
      - unchanged
      - version
    Cause:
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
        pointer:
          type: string
          description: The field of the request, as a JSON pointer.
        line:
          type: integer
          description: The line of the text.
        row:
          type: integer
          description: The row of the file.
        column:
          type: string
          description: The column of the file, or the field of an item.
      required:
      - code
      - detail
    Chance:
      type: object
      description: Exact, in lowest terms.
      properties:
        numerator:
          type: integer
        denominator:
          type: integer
      required:
      - denominator
      - numerator
    Character:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        game:
          type: string
        name:
          type: string
        profile:
          type: string
        player_id:
          type: integer
          nullable: true
          description: Null for an NPC, which only the Masters see here.
        leader_id:
          type: integer
          nullable: true
          description: The same person in the fleet voyage game.
        guest_id:
          type: integer
          nullable: true
        retired:
          type: boolean
        table_id:
          type: integer
          nullable: true
          description: The open table that holds its sheet for now.
        sheet_asks:
          type: array
          items:
            $ref: '#/components/schemas/Ask'
          description: 'Its sheet: the `default` of each ask is the present value.'
        sheet:
          type: array
          items:
            $ref: '#/components/schemas/SheetLine'
          description: All that it holds, in words, with what no ask can change.
        proposed_sheet:
          type: array
          items:
            $ref: '#/components/schemas/SheetLine'
          nullable: true
          description: The sheet that waits for a Master's approval, if one does.
        version:
          type: integer
      required:
      - campaign_id
      - game
      - guest_id
      - id
      - leader_id
      - name
      - player_id
      - profile
      - proposed_sheet
      - retired
      - sheet
      - sheet_asks
      - table_id
      - version
    CharacterChange:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        answers:
          type: object
          additionalProperties: {}
          description: By the `name` of each ask.
        profile:
          type: string
        leader_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
        guest_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
        retired:
          type: boolean
      required:
      - name
    CharacterPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Character'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Chart:
      type: object
      properties:
        spots:
          type: array
          items:
            $ref: '#/components/schemas/ChartSpot'
      required:
      - spots
    ChartSpot:
      type: object
      description: A place that you know, or a row of the place table that has none.
      properties:
        x:
          type: integer
          description: From 0 in the west to 400.
        y:
          type: integer
          description: The home port is at 418, and north is lower.
        row:
          type: integer
        name:
          type: string
        entry_id:
          type: integer
          nullable: true
        charted:
          type: boolean
          description: Otherwise it lies under fog.
        holder_id:
          type: integer
          nullable: true
          description: The fleet that holds it.
        faction_id:
          type: integer
          nullable: true
          description: Or the entry of the faction that does.
        fleet_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The fleets that are there.
      required:
      - charted
      - entry_id
      - faction_id
      - fleet_ids
      - holder_id
      - name
      - row
      - x
      - y
    CheckOption:
      type: object
      properties:
        formula_key:
          type: string
        formula:
          $ref: '#/components/schemas/Formula'
        value:
          type: integer
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
      required:
      - formula
      - formula_key
      - parts
      - value
    Choice:
      type: object
      properties:
        value:
          type: string
          description: What to answer.
        label:
          type: string
        note:
          type: string
          description: What choosing it would come to.
        chance:
          type: number
          format: double
          nullable: true
          description: Of success, from 0 to 1.
      required:
      - chance
      - label
      - note
      - value
    ChoiceTier:
      type: object
      properties:
        target:
          type: integer
        hint:
          type: string
        chance:
          $ref: '#/components/schemas/Chance'
      required:
      - chance
      - hint
      - target
    Claim:
      type: object
      properties:
        take_over:
          type: boolean
          default: false
          description: Even though another Master has claimed it.
    CommentDraft:
      type: object
      properties:
        text:
          type: string
          description: Markdown, with `[secret]` parts and `[[dice]]`. Brackets declare
            nothing.
        for_masters:
          type: boolean
          default: false
          description: Make it a secret that the Masters read.
        reader_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Make it a secret that these members read. Leave it out for
            an open post.
          maxItems: 200
      required:
      - text
    CommentPreview:
      type: object
      properties:
        passages:
          type: array
          items:
            $ref: '#/components/schemas/PassagePreview'
        reader_names:
          type: array
          items:
            type: string
          description: Empty when everyone reads the post.
        commands:
          type: array
          items:
            type: string
          description: The dice that posting would roll.
      required:
      - commands
      - passages
      - reader_names
    CompensatedStop:
      type: object
      description: One of a voided ruling's stops. If it has been compensated already,
        the answer is 409.
      properties:
        event_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        number:
          type: integer
          maximum: 999999999
          minimum: 0
      required:
      - event_id
      - number
    Conditions:
      type: object
      properties:
        engaged:
          type: boolean
          description: Allows scouting, attack and defence checks.
        retreat_contested:
          type: boolean
          description: A retreat that is declared from now on waits for a ruling.
      required:
      - engaged
      - retreat_contested
    Cost:
      type: object
      description: What a fleet must hand over in full.
      properties:
        assets:
          type: integer
          maximum: 999999999
          minimum: 0
        people:
          type: integer
          maximum: 999999999
          minimum: 0
        fuel:
          type: integer
          maximum: 999999999
          minimum: 0
        items:
          type: array
          items:
            $ref: '#/components/schemas/Owned'
    CounterOffer:
      type: object
      properties:
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
        give_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        give_assets:
          type: integer
          maximum: 999999999
          minimum: 0
        ask_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        ask_assets:
          type: integer
          maximum: 999999999
          minimum: 0
        text:
          type: string
          description: Words to go with it.
      required:
      - seen
    CrewOverrule:
      type: object
      properties:
        item_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: The unit.
        crew:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Up to its required crew.
        reason:
          type: string
          description: It goes in the log.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - crew
      - item_id
      - reason
    Damage:
      type: object
      description: One blow. What follows `hit_id` is empty unless its state is `report_due`.
      properties:
        id:
          type: integer
        voyage_id:
          type: integer
        event_id:
          type: integer
          description: What dealt it.
        state:
          enum:
          - rolling
          - ready
          - report_due
          - flagship_in_doubt
          - no_one_to_hit
          - settled
          type: string
          description: '`flagship_in_doubt` and `no_one_to_hit` wait for a Master.'
        amount:
          type: integer
          nullable: true
          description: Null while it is being rolled.
        hit_id:
          type: integer
          nullable: true
        fixed_deaths:
          type: array
          items:
            $ref: '#/components/schemas/Deaths'
          description: Those that the rules have placed.
        deaths_to_place:
          type: integer
        room:
          type: array
          items:
            $ref: '#/components/schemas/Deaths'
          description: The most that the player may place on each unit.
        suggested_deaths:
          type: array
          items:
            $ref: '#/components/schemas/Deaths'
          description: A legal report, ready to be sent.
      required:
      - amount
      - deaths_to_place
      - event_id
      - fixed_deaths
      - hit_id
      - id
      - room
      - state
      - suggested_deaths
      - voyage_id
    DamagePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Damage'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    DamageRuling:
      type: object
      properties:
        text:
          type: string
          description: Words to go with it.
        dead:
          type: integer
          maximum: 999999999
          minimum: 0
          description: 'For `no_one_to_hit`: how many of the fleet''s people die.'
        game_over:
          enum:
          - flagship_sunk
          - flagship_disabled
          - leader_died
          - null
          type: string
          nullable: true
          description: Left out, the fleet sails on.
    Deaths:
      type: object
      properties:
        item_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: The unit.
        count:
          type: integer
          maximum: 999999999
          minimum: 0
      required:
      - count
      - item_id
    Declaration:
      type: object
      properties:
        kind:
          enum:
          - search
          - research
          - develop
          - scout
          - attack
          - defend
          - negotiate
          - use
          - sell
          - buy
          - pick
          - retreat
          - free
          type: string
        text:
          type: string
        line:
          type: integer
        target:
          type: integer
          nullable: true
          description: For a pick.
        fate:
          enum:
          - queued
          - picks
          - chooses
          - retreats
          - no_such_target
          - ambiguous_target
          - second_pick
          - after_retreat
          type: string
          description: What it would do.
      required:
      - fate
      - kind
      - line
      - target
      - text
    DeleteExpeditionStep:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - name
    DiscardExpeditionDraft:
      type: object
      properties:
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    DraftOutline:
      type: object
      properties:
        title:
          type: string
        summary:
          type: string
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        danger:
          type: integer
        place:
          type: string
        start:
          type: string
        requires:
          type: array
          items:
            $ref: '#/components/schemas/StepRequirement'
        repeatable:
          type: boolean
        rows:
          type: array
          items:
            type: integer
          description: Of the place table, for an encounter.
      required:
      - danger
      - main_action
      - place
      - repeatable
      - rows
      - start
      - summary
      - title
    DraftProblem:
      type: object
      properties:
        step:
          type: string
          description: The name of its step. It is empty for the outline.
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
      - step
    Effect:
      type: object
      description: One thing that happens. The manual's page on the world says which
        fields each `kind` takes.
      properties:
        kind:
          enum:
          - give
          - damage
          - assets
          - people
          - fuel
          - dsp
          - promise
          - rival_damage
          - take
          - identify
          - refit
          - deal
          - mark
          - progress
          - discover
          - place
          - claim
          - lose_place
          - board
          - leave
          - foe
          - scout
          - hit
          - sink
          - capture
          - flee
          - table
          type: string
        name:
          type: string
          description: An item, an entry of the atlas, a foe's letter, a promise,
            or the other party of a deal.
        amount:
          type: integer
          maximum: 999999999
          minimum: -999999999
        dice:
          type: string
          description: 'For damage: a number or dice, such as `3` or `2D6+1`.'
          maxLength: 60
        item_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: In place of `name`.
        entry_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: In place of `name`.
        items:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
          description: What the fleet gets, or the units of a new foe.
        true_form:
          allOf:
          - $ref: '#/components/schemas/Spec'
          nullable: true
          description: What an unidentified find really is.
        refit:
          allOf:
          - $ref: '#/components/schemas/ItemRefit'
          nullable: true
        mark:
          allOf:
          - $ref: '#/components/schemas/MarkRules'
          nullable: true
          description: The rules of a mark that is new.
        cost:
          allOf:
          - $ref: '#/components/schemas/Cost'
          description: What the fleet hands over in a deal.
        for_all:
          type: boolean
          description: Everyone learns of what is discovered.
        line:
          type: string
          readOnly: true
          description: As a Master would type it.
      required:
      - kind
      - line
    EntryMasters:
      type: object
      properties:
        master_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
      required:
      - master_ids
    EntryPreview:
      type: object
      properties:
        declarations:
          type: array
          items:
            $ref: '#/components/schemas/Declaration'
        pick:
          allOf:
          - $ref: '#/components/schemas/TypedPick'
          nullable: true
          description: The pick that the entry would make.
        proposed_pick:
          allOf:
          - $ref: '#/components/schemas/TypedPick'
          nullable: true
          description: What an answer such as 【２番で】 seems to choose.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          description: What is doubtful, but would not stop it.
        sealed:
          type: boolean
          description: 'In a scene: it would be opened only when the other side has
            written too.'
      required:
      - declarations
      - notes
      - pick
      - proposed_pick
      - sealed
    Event:
      type: object
      description: One line of a campaign's log. Every write to the game answers with
        the event that it made.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        number:
          type: integer
          description: Its place in the log. A gap is something that you may not see.
        kind:
          type: string
          description: Such as `voyage.offered`. Later versions add kinds.
        sentence:
          type: string
        data:
          type: object
          additionalProperties: {}
          description: The facts as they stood. A key that ends in `_id` names a resource.
        actor_id:
          type: integer
          nullable: true
          description: The member; null when the dice or the rules acted.
        stand_in_id:
          type: integer
          nullable: true
          description: The Master who moved for an absent actor.
        by_bot:
          type: boolean
        cause_id:
          type: integer
          nullable: true
        secret:
          type: boolean
          readOnly: true
          description: Not everyone may see it. It turns false once revealed to all.
        void_event_id:
          type: integer
          nullable: true
          description: What struck it out.
        post_id:
          type: integer
          nullable: true
        thread_id:
          type: integer
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - actor_id
      - by_bot
      - campaign_id
      - cause_id
      - created_at
      - data
      - id
      - kind
      - number
      - post_id
      - secret
      - sentence
      - stand_in_id
      - thread_id
      - void_event_id
    EventPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Expedition:
      type: object
      description: An expedition or an encounter, as a Master manages it.
      properties:
        id:
          type: integer
        title:
          type: string
        summary:
          type: string
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        danger:
          type: integer
          description: From 1 to 5, or 0 if it is not said.
        repeatable:
          type: boolean
        key:
          type: string
        pack_id:
          type: integer
          nullable: true
        rows:
          type: array
          items:
            type: integer
          description: Of the place table, for an encounter.
        offered:
          type: boolean
        opened:
          type: boolean
          description: You have opened it.
      required:
      - danger
      - id
      - key
      - main_action
      - offered
      - opened
      - pack_id
      - repeatable
      - rows
      - summary
      - title
    ExpeditionDraft:
      type: object
      properties:
        seen:
          type: integer
          description: Send it with a change, which is then refused if it would undo
            someone else's.
        has_changes:
          type: boolean
          description: It differs from the published version.
        outline:
          $ref: '#/components/schemas/DraftOutline'
        steps:
          type: array
          items:
            $ref: '#/components/schemas/NamedStep'
        missing_steps:
          type: array
          items:
            type: string
          description: They are named, and not written yet.
        problems:
          type: array
          items:
            $ref: '#/components/schemas/DraftProblem'
      required:
      - has_changes
      - missing_steps
      - outline
      - problems
      - seen
      - steps
    ExpeditionOffered:
      type: object
      properties:
        offered:
          type: boolean
      required:
      - offered
    ExpeditionOptions:
      type: object
      properties:
        expeditions:
          type: array
          items:
            $ref: '#/components/schemas/OfferedExpedition'
        may_sail_free:
          type: boolean
        voyages_left:
          type: integer
          nullable: true
          description: With no Master, in these seven days. Null is no limit.
        next_at:
          type: string
          format: date-time
          nullable: true
          description: When it may make another, if none is left.
      required:
      - expeditions
      - may_sail_free
      - next_at
      - voyages_left
    ExpeditionPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Expedition'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    FaceCount:
      type: object
      properties:
        lowest:
          type: integer
          description: The faces of a large die are counted in ranges.
        count:
          type: integer
        expected:
          type: number
          format: double
      required:
      - count
      - expected
      - lowest
    FirstEntry:
      type: object
      properties:
        text:
          type: string
          description: Free text, with each action in 【】.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/NewAttachment'
          maxItems: 3
        to_master:
          type: boolean
          description: A typed retreat or pick takes no effect, and awaits a ruling.
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
          description: Or write the formation in `text`.
        save_as:
          type: string
          description: Also save the formation under this name.
          maxLength: 60
      required:
      - text
    FirstEntryPreview:
      type: object
      description: It can sail once there are no `problems`.
      properties:
        declarations:
          type: array
          items:
            $ref: '#/components/schemas/Declaration'
        pick:
          allOf:
          - $ref: '#/components/schemas/TypedPick'
          nullable: true
          description: The pick that the entry would make.
        proposed_pick:
          allOf:
          - $ref: '#/components/schemas/TypedPick'
          nullable: true
          description: What an answer such as 【２番で】 seems to choose.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          description: What is doubtful, but would not stop it.
        sealed:
          type: boolean
          description: 'In a scene: it would be opened only when the other side has
            written too.'
        formation:
          $ref: '#/components/schemas/Formation'
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
      required:
      - declarations
      - formation
      - notes
      - pick
      - problems
      - proposed_pick
      - sealed
    FlagshipOption:
      type: object
      properties:
        flagship_class:
          enum:
          - kou
          - otsu
          - hei
          type: string
        flagship:
          $ref: '#/components/schemas/Spec'
        means:
          $ref: '#/components/schemas/Means'
      required:
      - flagship
      - flagship_class
      - means
    Fleet:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        player_id:
          type: integer
        name:
          type: string
        phase:
          enum:
          - founding
          - approval
          - port
          - stage
          - stage_dice
          - stage_ruling
          - formation
          - play
          - dice
          - casualties
          - damage_ruling
          - retreat
          - price_die
          - market
          - result
          - repair
          - closed
          - succession
          - succession_ruling
          - ended
          type: string
          description: From `stage` to `repair` it is that of its open voyage.
        leader:
          allOf:
          - $ref: '#/components/schemas/Leader'
          nullable: true
        flagship_class:
          enum:
          - kou
          - otsu
          - hei
          type: string
        flagship_id:
          type: integer
          nullable: true
          description: An item. Null until the fleet is approved.
        means:
          $ref: '#/components/schemas/Means'
        base_values:
          $ref: '#/components/schemas/BaseValues'
        picture_id:
          type: integer
          nullable: true
          description: Its flag.
        port_thread_id:
          type: integer
        voyage_id:
          type: integer
          nullable: true
          description: Its open voyage.
        allowed_moves:
          type: array
          items:
            enum:
            - choose_stage
            - set_sail
            - file_casualties
            - pick
            - decline
            - choose
            - withdraw
            - write_entry
            - retreat
            - report
            - take_back_retreat
            - void_retreat
            - give_result
            - close_report
            - repair
            - rule_on_damage
            - command_foe
            - send_to_step
            - set_conditions
            - conclude
            - set_stage
            - void_stage
            - cancel
            - end_game
            - apply
            - approve_fleet
            - return_fleet
            - carry_over
            - allocate
            - shop
            - recruit
            - open_voyage
            - narrate
            - refuse
            - offer
            - reclassify_action
            - split_action
            - merge_actions
            - sell
            - buy_lot
            - challenge
            - drop_scene
            - award_wager
            - trade
            - drop_trade
            - succeed
            - disband
            - approve_succession
            - return_succession
            - dress
            - save_formation
            - approve_trade
            - keep_guests
            - void
            - flag
            - overrule
            - adjust
            - apply_effects
            type: string
          description: The moves that this phase gives you. An operation's `x-moves`
            names those it makes.
        waiting_on:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
      required:
      - allowed_moves
      - base_values
      - campaign_id
      - flagship_class
      - flagship_id
      - id
      - leader
      - means
      - name
      - phase
      - picture_id
      - player_id
      - port_thread_id
      - voyage_id
      - waiting_on
    FleetPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Fleet'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    FoeOrder:
      type: object
      properties:
        letter:
          type: string
          maxLength: 60
        item_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The unit that it shoots at. Null holds its fire.
      required:
      - letter
    FoeOrders:
      type: object
      properties:
        automatic:
          type: boolean
          default: false
          description: The rules answer attacks, scouting and retreats with the suggested
            check.
        stance:
          enum:
          - temper
          - fight
          - flee
          type: string
        units:
          type: array
          items:
            $ref: '#/components/schemas/FoeOrder'
          description: One left out follows the foe's temper.
    FoeUnit:
      type: object
      description: A unit of an NPC fleet, as far as you know it. What has not been
        scouted is empty or null.
      properties:
        letter:
          type: string
        name:
          type: string
        condition:
          enum:
          - whole
          - damaged
          - sunk
          - captured
          type: string
        power:
          type: integer
          nullable: true
        attack:
          type: integer
          nullable: true
        defence:
          type: integer
          nullable: true
        weak_spot_known:
          type: boolean
          description: Its defence is a quarter lower for that.
      required:
      - attack
      - condition
      - defence
      - letter
      - name
      - power
      - weak_spot_known
    Formation:
      type: object
      properties:
        slots:
          type: array
          items:
            $ref: '#/components/schemas/Slot'
        headcount:
          type: integer
        totals:
          type: array
          items:
            $ref: '#/components/schemas/Total'
          description: Empty while the formation is not legal.
      required:
      - headcount
      - slots
      - totals
    FormationDraft:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
      required:
      - placements
    FormationOptions:
      type: object
      properties:
        people:
          type: integer
          description: The highest headcount that the fleet can send.
        items:
          type: array
          items:
            $ref: '#/components/schemas/Berth'
        last:
          allOf:
          - $ref: '#/components/schemas/Lineup'
          description: What the fleet sent last time.
      required:
      - items
      - last
      - people
    FormationPreview:
      type: object
      properties:
        formation:
          $ref: '#/components/schemas/Formation'
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
      required:
      - formation
      - problems
    Formula:
      type: object
      description: What a check adds up.
      properties:
        name:
          type: string
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          - null
          type: string
          nullable: true
          description: Null for a Master's own formula.
        stats:
          type: array
          items:
            enum:
            - power
            - arms
            - culture
            - wit
            - craft
            - intel
            type: string
        combat_only:
          type: boolean
        one_unit:
          type: boolean
          description: Power counts for the attacked unit alone, and the offer is
            compulsory.
      required:
      - check
      - combat_only
      - name
      - one_unit
      - stats
    FormulaChange:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        stats:
          type: array
          items:
            enum:
            - power
            - arms
            - culture
            - wit
            - craft
            - intel
            type: string
          maxItems: 6
        combat_only:
          type: boolean
        one_unit:
          type: boolean
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - name
      - stats
    FoundingOptions:
      type: object
      properties:
        classes:
          type: array
          items:
            $ref: '#/components/schemas/FlagshipOption'
        player_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: 'For a Master: the members whose opening balances you may enter.'
      required:
      - classes
      - player_ids
    FreeVoyage:
      type: object
      properties:
        destination_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Left out, the place is rolled.
    Game:
      type: object
      properties:
        key:
          type: string
        title:
          type: string
        summary:
          type: string
        sheet_asks:
          type: array
          items:
            $ref: '#/components/schemas/Ask'
          description: What a new character is asked.
        npc_sheet_asks:
          type: array
          items:
            $ref: '#/components/schemas/Ask'
      required:
      - key
      - npc_sheet_asks
      - sheet_asks
      - summary
      - title
    GameOver:
      type: object
      properties:
        how:
          enum:
          - flagship_sunk
          - flagship_disabled
          - leader_died
          type: string
        text:
          type: string
      required:
      - how
      - text
    Games:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/Game'
      required:
      - games
    Granted:
      type: object
      properties:
        name:
          type: string
        dsp:
          type: integer
        assets:
          type: integer
      required:
      - assets
      - dsp
      - name
    GroupChannel:
      type: object
      description: The group's Discord channel. Its URL is a secret, and is never
        given back.
      properties:
        campaign_id:
          type: integer
        connected:
          type: boolean
        set_by_id:
          type: integer
          nullable: true
          description: Who gave the URL.
        stopped:
          enum:
          - by_hand
          - gone
          - no_thread
          - locked
          - refused
          - new_password
          - restored
          - failing
          - null
          type: string
          nullable: true
          description: Why the site turned it off.
        failing_since:
          type: string
          format: date-time
          nullable: true
        greeting_state:
          enum:
          - pending
          - delivered
          - failed
          - skipped
          - null
          type: string
          nullable: true
          description: Of the latest one.
        greeting_http_status:
          type: integer
          nullable: true
        greeting_fault:
          enum:
          - not_public
          - unknown_host
          - no_connection
          - tls
          - timeout
          - internal
          - demo
          - null
          type: string
          nullable: true
          description: Why it had no answer.
      required:
      - campaign_id
      - connected
      - failing_since
      - greeting_fault
      - greeting_http_status
      - greeting_state
      - set_by_id
      - stopped
    Guest:
      type: object
      description: An NPC, run by one Master.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        name:
          type: string
        profile:
          type: string
        master_id:
          type: integer
        fleet_id:
          type: integer
          nullable: true
          description: Its host. The dead keep their last.
        death_event_id:
          type: integer
          nullable: true
        fate_open:
          type: boolean
          description: 'After a succession: its Master must retain or release it.'
      required:
      - campaign_id
      - death_event_id
      - fate_open
      - fleet_id
      - id
      - master_id
      - name
      - profile
    GuestHandover:
      type: object
      properties:
        master_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      required:
      - master_id
    GuestOptions:
      type: object
      properties:
        allowed_changes:
          type: array
          items:
            type: string
          description: Of `describe`, `notes`, `host`, `release`, `retain`, `death`,
            `void_death` and `hand_over`.
        fleet_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The fleets in which you may place a guest.
        master_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The Masters to whom you may hand this one.
      required:
      - allowed_changes
      - fleet_ids
      - master_ids
    GuestPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Guest'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    GuestProfile:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        profile:
          type: string
          description: Public.
      required:
      - name
    Handover:
      type: object
      properties:
        former_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: Yourself, or for the owner anyone.
        master_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      required:
      - former_id
      - master_id
    HandoverOptions:
      type: object
      properties:
        master_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The Masters who could run it. Empty if you may not hand it
            over.
      required:
      - master_ids
    Happening:
      type: object
      properties:
        text:
          type: string
          description: Words to go with it.
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
      required:
      - effects
      - text
    Health:
      type: object
      properties:
        pace:
          allOf:
          - $ref: '#/components/schemas/Pace'
          nullable: true
        pace_by_master:
          type: array
          items:
            $ref: '#/components/schemas/MasterPace'
        queued:
          type: integer
          description: How many items wait for a Master.
        stalled:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
          description: The oldest move of each voyage that has stood for a week.
        grants_by_fleet:
          type: array
          items:
            $ref: '#/components/schemas/Granted'
        grants_by_master:
          type: array
          items:
            $ref: '#/components/schemas/Granted'
        dice:
          type: array
          items:
            $ref: '#/components/schemas/Tally'
      required:
      - dice
      - grants_by_fleet
      - grants_by_master
      - pace
      - pace_by_master
      - queued
      - stalled
    HeldMark:
      type: object
      description: A mark's value, or how far a project has come.
      properties:
        id:
          type: integer
        entry_id:
          type: integer
          description: In the atlas.
        kind:
          enum:
          - place
          - faction
          - person
          - npc_fleet
          - page
          - project
          - mark
          - table
          type: string
        name:
          type: string
        fleet_id:
          type: integer
          nullable: true
          description: Null if it is the campaign's.
        value:
          type: integer
        voyages_left:
          type: integer
          description: 0 if it does not lapse.
      required:
      - entry_id
      - fleet_id
      - id
      - kind
      - name
      - value
      - voyages_left
    HeldMarkPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/HeldMark'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Holding:
      type: object
      description: An item as a fleet holds it, or held it then.
      properties:
        item_id:
          type: integer
        label:
          type: string
          description: Its name, with the number that tells it from its namesakes
            in the fleet, such as `Gunboat 2`.
        spec:
          $ref: '#/components/schemas/Spec'
        disabled:
          type: boolean
      required:
      - disabled
      - item_id
      - label
      - spec
    Hosting:
      type: object
      properties:
        fleet_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        text:
          type: string
          description: Words to go with it.
      required:
      - fleet_id
    HouseRules:
      type: object
      properties:
        starting_dsp:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting DSP
        spare_people:
          type: integer
          maximum: 999999999
          minimum: 0
          description: People beyond the flagship's crew
        assets_kou:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting assets, class A (甲級)
        assets_otsu:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting assets, class B (乙級)
        assets_hei:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting assets, class C (丙級)
        recruit_price:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Price of one recruit
        choose_stage:
          type: boolean
          description: Players may choose the place and time
        must_exceed:
          type: boolean
          description: A total with the DS die must exceed the target
        undermanned:
          enum:
          - below_required
          - below_half
          - no_crew
          type: string
          description: When a unit is disabled
        price_die:
          type: boolean
          description: Roll the price die on each voyage
        premium_percent:
          type: integer
          maximum: 1000
          minimum: 100
          description: What a find in demand fetches, in % of its price
        first_reminder_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before the first reminder
        second_reminder_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before the second reminder
        dormant_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before a silent member is marked dormant
        voyages_without_master:
          type: integer
          maximum: 1000
          minimum: 0
          description: Voyages with no Master, for each fleet in seven days
        report_wait_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before a player may stop waiting for a result
        solo_play:
          type: boolean
          description: Solo play
        approve_fleets:
          type: boolean
          description: New fleets wait for a Master's approval
        target_danger_1:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 1
        target_danger_2:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 2
        target_danger_3:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 3
        target_danger_4:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 4
        target_danger_5:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 5
      required:
      - approve_fleets
      - assets_hei
      - assets_kou
      - assets_otsu
      - choose_stage
      - dormant_days
      - first_reminder_days
      - must_exceed
      - premium_percent
      - price_die
      - recruit_price
      - report_wait_days
      - second_reminder_days
      - solo_play
      - spare_people
      - starting_dsp
      - target_danger_1
      - target_danger_2
      - target_danger_3
      - target_danger_4
      - target_danger_5
      - undermanned
      - voyages_without_master
    HouseRulesChange:
      type: object
      properties:
        starting_dsp:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting DSP
        spare_people:
          type: integer
          maximum: 999999999
          minimum: 0
          description: People beyond the flagship's crew
        assets_kou:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting assets, class A (甲級)
        assets_otsu:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting assets, class B (乙級)
        assets_hei:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Starting assets, class C (丙級)
        recruit_price:
          type: integer
          maximum: 999999999
          minimum: 0
          description: Price of one recruit
        choose_stage:
          type: boolean
          description: Players may choose the place and time
        must_exceed:
          type: boolean
          description: A total with the DS die must exceed the target
        undermanned:
          enum:
          - below_required
          - below_half
          - no_crew
          type: string
          description: When a unit is disabled
        price_die:
          type: boolean
          description: Roll the price die on each voyage
        premium_percent:
          type: integer
          maximum: 1000
          minimum: 100
          description: What a find in demand fetches, in % of its price
        first_reminder_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before the first reminder
        second_reminder_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before the second reminder
        dormant_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before a silent member is marked dormant
        voyages_without_master:
          type: integer
          maximum: 1000
          minimum: 0
          description: Voyages with no Master, for each fleet in seven days
        report_wait_days:
          type: integer
          maximum: 365
          minimum: 0
          description: Days before a player may stop waiting for a result
        solo_play:
          type: boolean
          description: Solo play
        approve_fleets:
          type: boolean
          description: New fleets wait for a Master's approval
        target_danger_1:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 1
        target_danger_2:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 2
        target_danger_3:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 3
        target_danger_4:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 4
        target_danger_5:
          type: integer
          maximum: 5000
          minimum: 3
          description: Lowest target at danger 5
        reason:
          type: string
          description: Everyone sees it.
    InboxRow:
      type: object
      description: A move that you owe or, for a Master, one that no one who is here
        can make.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        kind:
          type: string
          description: Later versions add kinds.
        label:
          type: string
        title:
          type: string
        summary:
          type: string
          readOnly: true
          description: Empty unless the move is `yours`.
        subject:
          type: string
          readOnly: true
          description: What `subject_id` is the id of, such as `voyage`.
        subject_id:
          type: integer
        fleet_id:
          type: integer
          nullable: true
        other_fleet_id:
          type: integer
          nullable: true
        owed_by_id:
          type: integer
          nullable: true
          description: Null is any Master with no fleet in the matter.
        yours:
          type: boolean
          readOnly: true
          description: You owe it, alone or as one of the Masters.
        claimed_by_id:
          type: integer
          nullable: true
        since:
          type: string
          format: date-time
        advice:
          type: string
          default: ''
          description: What you can do, if the move is held up.
      required:
      - campaign_id
      - claimed_by_id
      - fleet_id
      - id
      - kind
      - label
      - other_fleet_id
      - owed_by_id
      - since
      - subject
      - subject_id
      - summary
      - title
      - yours
    InboxRowPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/InboxRow'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Index:
      type: object
      properties:
        user:
          $ref: '#/components/schemas/Account'
        token:
          $ref: '#/components/schemas/Token'
        memberships:
          type: array
          items:
            $ref: '#/components/schemas/Member'
          description: With the roles that this token has.
        links:
          type: object
          additionalProperties:
            type: string
          readOnly: true
      required:
      - links
      - memberships
      - token
      - user
    Invitation:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        url:
          type: string
          nullable: true
          readOnly: true
          description: Whoever opens it can join. Null for a token that only reads.
        as_master:
          type: boolean
        returning_id:
          type: integer
          nullable: true
          description: The former member whom it invites back.
        created_by_id:
          type: integer
        open:
          type: boolean
        expires_at:
          type: string
          format: date-time
      required:
      - as_master
      - campaign_id
      - created_by_id
      - expires_at
      - id
      - open
      - returning_id
      - url
    InvitationPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Invitation'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Item:
      type: object
      description: One thing, wherever it is now.
      properties:
        id:
          type: integer
        label:
          type: string
          description: Its name, with the number that tells it from its namesakes
            in the fleet, such as `Gunboat 2`.
        spec:
          $ref: '#/components/schemas/Spec'
        fleet_id:
          type: integer
          nullable: true
        whereabouts:
          enum:
          - fleet
          - bazaar
          - gone
          type: string
        origin:
          enum:
          - issued
          - bought
          - found
          type: string
        disabled:
          type: boolean
        required_crew:
          type: integer
          description: What it adds to a formation's headcount.
        found_place:
          type: integer
          nullable: true
          description: 'For a find: its row of the place table.'
        found_place_name:
          type: string
          description: The name that a Master gave that place.
      required:
      - disabled
      - fleet_id
      - found_place
      - found_place_name
      - id
      - label
      - origin
      - required_crew
      - spec
      - whereabouts
    ItemPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Item'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    ItemRefit:
      type: object
      description: What to add to each of an item's numbers, and its new name if it
        gets one.
      properties:
        name:
          type: string
          maxLength: 60
        power:
          type: integer
          maximum: 999999999
          minimum: -999999999
        arms:
          type: integer
          maximum: 999999999
          minimum: -999999999
        culture:
          type: integer
          maximum: 999999999
          minimum: -999999999
        wit:
          type: integer
          maximum: 999999999
          minimum: -999999999
        craft:
          type: integer
          maximum: 999999999
          minimum: -999999999
        intel:
          type: integer
          maximum: 999999999
          minimum: -999999999
        crew:
          type: integer
          maximum: 999999999
          minimum: -999999999
        slots:
          type: integer
          maximum: 999999999
          minimum: -999999999
        price:
          type: integer
          maximum: 999999999
          minimum: -999999999
    KindShare:
      type: object
      properties:
        held:
          type: integer
        due:
          type: integer
          description: How many to give up.
        chosen:
          type: integer
        kind:
          enum:
          - armament
          - vehicle
          - ship
          - weapon
          - extension
          - flagship
          - equipment
          - individual
          - treasure
          - world_item
          - chart
          type: string
      required:
      - chosen
      - due
      - held
      - kind
    KnownStep:
      type: object
      properties:
        key:
          type: string
        label:
          type: string
      required:
      - key
      - label
    LatestPlaytest:
      type: object
      properties:
        playtest:
          allOf:
          - $ref: '#/components/schemas/Playtest'
          nullable: true
      required:
      - playtest
    Leader:
      type: object
      properties:
        id:
          type: integer
        generation:
          type: integer
        name:
          type: string
        profile:
          type: string
        picture_id:
          type: integer
          nullable: true
        death_event_id:
          type: integer
          nullable: true
      required:
      - death_event_id
      - generation
      - id
      - name
      - picture_id
      - profile
    LedgerEntry:
      type: object
      description: One change to a fleet. Every member sees the numbers; what caused
        one may be a secret.
      properties:
        id:
          type: integer
        fleet_id:
          type: integer
        account:
          enum:
          - assets
          - people
          - dsp
          - fuel
          - arms
          - culture
          - wit
          - craft
          - intel
          - item
          - condition
          type: string
        amount:
          type: integer
          description: For `item`, 1 as it comes and -1 as it goes; for `condition`,
            -1 as it is disabled.
        balance:
          type: integer
          nullable: true
          description: Afterwards.
        item_id:
          type: integer
          nullable: true
        whereabouts:
          enum:
          - fleet
          - bazaar
          - gone
          - null
          type: string
          nullable: true
          description: Of the item, afterwards.
        price:
          type: integer
          nullable: true
          description: What was paid for the item or its repair; or, where a void
            fell short, what was due.
        reverses_id:
          type: integer
          nullable: true
          description: The entry that a void took back with this one.
        event_id:
          type: integer
          nullable: true
          description: Null if you may not see it.
        sentence:
          type: string
          nullable: true
        created_at:
          type: string
          format: date-time
          nullable: true
      required:
      - account
      - amount
      - balance
      - created_at
      - event_id
      - fleet_id
      - id
      - item_id
      - price
      - reverses_id
      - sentence
      - whereabouts
    LedgerEntryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LedgerEntry'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    LeftOut:
      type: object
      properties:
        left_out_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
      required:
      - left_out_ids
    Lineup:
      type: object
      description: An earlier formation, made of what the fleet has now. A spare of
        the same name stands in for a lost item.
      properties:
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
          description: Ready to be sent.
        missing:
          type: array
          items:
            type: string
          description: The names of what the fleet lacks.
      required:
      - missing
      - placements
    LinkingPosts:
      type: object
      properties:
        posts:
          type: array
          items:
            $ref: '#/components/schemas/Post'
      required:
      - posts
    Lot:
      type: object
      description: One stay of a find in the World Bazaar.
      properties:
        id:
          type: integer
        item:
          $ref: '#/components/schemas/Item'
        price:
          type: integer
        seller_id:
          type: integer
          description: A fleet.
        taken_event_id:
          type: integer
          nullable: true
          description: Null while it is for sale.
      required:
      - id
      - item
      - price
      - seller_id
      - taken_event_id
    LotPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Lot'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    LotPurchase:
      type: object
      properties:
        lot_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      required:
      - lot_id
    MarkChange:
      type: object
      description: One line of a mark's ledger.
      properties:
        id:
          type: integer
        entry_id:
          type: integer
        fleet_id:
          type: integer
          nullable: true
        amount:
          type: integer
        lasts:
          type: integer
          description: If it is not 0, the mark now holds for this many voyages.
        ends_voyage:
          type: boolean
          description: It counts one voyage towards the mark's lapse.
        void:
          type: boolean
          description: It no longer counts.
        event_id:
          type: integer
          nullable: true
          description: Null if you may not see it.
      required:
      - amount
      - ends_voyage
      - entry_id
      - event_id
      - fleet_id
      - id
      - lasts
      - void
    MarkChangePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/MarkChange'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    MarkRules:
      type: object
      properties:
        secret:
          type: boolean
          description: Only the Masters who keep it see it.
        shared:
          type: boolean
          description: The campaign has one value, which every fleet changes.
        lasts:
          type: integer
          maximum: 999
          minimum: 0
          description: For how many more voyages it holds. 0 is for good.
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          - null
          type: string
          nullable: true
          description: The check to which its value is added.
    Market:
      type: object
      properties:
        visit:
          allOf:
          - $ref: '#/components/schemas/Visit'
          nullable: true
          description: Null unless the fleet is at market.
        assets:
          type: integer
        recruit_price:
          type: integer
        sale_quotes:
          type: array
          items:
            $ref: '#/components/schemas/Quote'
          description: All that can be sold now, and what each would fetch.
        repair_quotes:
          type: array
          items:
            $ref: '#/components/schemas/Quote'
          description: Each disabled unit, and what its repair costs.
        repair_bill:
          type: integer
          description: To repair them all.
        tradable_item_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
      required:
      - assets
      - recruit_price
      - repair_bill
      - repair_quotes
      - sale_quotes
      - tradable_item_ids
      - visit
    MasterPace:
      type: object
      description: How long declared actions waited for their rulings.
      properties:
        count:
          type: integer
        median_seconds:
          type: number
          format: double
        slow_seconds:
          type: number
          format: double
          description: Nine rulings in ten took no longer.
        name:
          type: string
      required:
      - count
      - median_seconds
      - name
      - slow_seconds
    Means:
      type: object
      properties:
        assets:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        people:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        dsp:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
          description: Unspent.
        fuel:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
    Member:
      type: object
      description: A person's place in one campaign.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        name:
          type: string
        master:
          type: boolean
        owner:
          type: boolean
        absent:
          type: boolean
          readOnly: true
          description: On leave, dormant or gone, so that a Master may stand in.
        away_until:
          type: string
          format: date-time
          nullable: true
          description: The end of their latest leave.
        dormant_since:
          type: string
          format: date-time
          nullable: true
        joined_at:
          type: string
          format: date-time
        left_at:
          type: string
          format: date-time
          nullable: true
      required:
      - absent
      - away_until
      - campaign_id
      - dormant_since
      - id
      - joined_at
      - left_at
      - master
      - name
      - owner
    MemberPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Member'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Merge:
      type: object
      properties:
        action_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Those to take into this one.
          maxItems: 200
      required:
      - action_ids
    MovingOn:
      type: object
      properties:
        outcome:
          allOf:
          - $ref: '#/components/schemas/Outcome'
          description: It needs its `text`. Its effects happen to each fleet that
            posted.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - outcome
    NamedStep:
      type: object
      properties:
        name:
          type: string
        step:
          $ref: '#/components/schemas/WrittenStep'
      required:
      - name
      - step
    Narration:
      type: object
      properties:
        action_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The actions that it answers. None is unprompted.
          maxItems: 200
        chart_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: 'The charts that it uses up. Left out: those that the actions
            use.'
          maxItems: 200
        chart_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The same for one chart; null for none.
        outcome:
          allOf:
          - $ref: '#/components/schemas/Outcome'
          description: It needs its `text`, unless it has effects.
        cost:
          allOf:
          - $ref: '#/components/schemas/Cost'
          description: If the fleet cannot pay it, nothing happens.
      required:
      - outcome
    NewApplication:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        leader_name:
          type: string
          maxLength: 60
        profile:
          type: string
          description: About the leader.
        flagship_name:
          type: string
          maxLength: 60
        flagship_class:
          enum:
          - kou
          - otsu
          - hei
          type: string
        points:
          allOf:
          - $ref: '#/components/schemas/BaseValues'
          description: How the starting DSP are spent.
        order:
          type: array
          items:
            $ref: '#/components/schemas/OrderLine'
        quoted:
          type: integer
          maximum: 999999999
          minimum: 0
          description: The total that you expect to pay. If prices have changed, the
            answer is 409.
      required:
      - flagship_class
      - flagship_name
      - leader_name
      - name
      - points
    NewAtlasEntry:
      type: object
      description: A place, an NPC fleet, a project, a mark or a table needs the field
        of that name.
      properties:
        text:
          type: string
          description: For all who know the entry.
        masters_text:
          type: string
          description: For the Masters who keep it.
        place:
          $ref: '#/components/schemas/Place'
        npc_fleet:
          $ref: '#/components/schemas/NpcFleet'
        project:
          $ref: '#/components/schemas/Project'
        mark:
          $ref: '#/components/schemas/MarkRules'
        table:
          $ref: '#/components/schemas/RandomTable'
        kind:
          enum:
          - place
          - faction
          - person
          - npc_fleet
          - page
          - project
          - mark
          - table
          type: string
        name:
          type: string
          maxLength: 60
        public:
          type: boolean
          description: Everyone knows it from the start.
      required:
      - kind
      - name
    NewAtlasPicture:
      type: object
      properties:
        file:
          type: string
          description: A JPEG, HEIC, AVIF, PNG, GIF or WebP file of at most 25 MB,
            in base64.
      required:
      - file
    NewAttachment:
      type: object
      properties:
        file:
          type: string
          description: A JPEG, HEIC, AVIF, PNG, GIF or WebP file of at most 25 MB,
            in base64.
        alt:
          type: string
          default: ''
          description: What it shows, for those who cannot see it.
          maxLength: 300
      required:
      - file
    NewCall:
      type: object
      properties:
        title:
          type: string
          maxLength: 60
        opening:
          type: string
          description: Everyone reads it, so it has no secrets.
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        place:
          type: integer
          maximum: 13
          minimum: 0
          nullable: true
          description: A row of the place table, from 1.
        location_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: In place of `place`.
        time:
          type: integer
          maximum: 12
          minimum: 2
        seats:
          type: integer
          maximum: 6
          minimum: 1
        last_day:
          type: string
          format: date
          description: In your own time zone.
        expedition_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Each fleet plays it. Its main action is used, and its place
            if it has one.
        gauge_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: A project of the atlas that all fleets fill.
        foe_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: An NPC fleet of the atlas. Even if it is a template, all fleets
            fight the same one.
      required:
      - last_day
      - main_action
      - opening
      - seats
      - time
      - title
    NewCampaign:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        description:
          type: string
        language:
          enum:
          - ja
          - en
          type: string
          default: ja
          description: Of the starter catalogue and world.
        starter_world:
          type: boolean
          default: false
          description: Install the starter world.
      required:
      - name
    NewCatalogEntry:
      type: object
      properties:
        spec:
          $ref: '#/components/schemas/Spec'
      required:
      - spec
    NewCharacter:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        answers:
          type: object
          additionalProperties: {}
          description: By the `name` of each ask.
        profile:
          type: string
        leader_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
        guest_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
        game:
          enum:
          - contest
          - hero
          - pool
          - rounds
          type: string
        npc:
          type: boolean
          default: false
      required:
      - game
      - name
    NewComment:
      type: object
      properties:
        text:
          type: string
          description: Markdown, with `[secret]` parts and `[[dice]]`. Brackets declare
            nothing.
        for_masters:
          type: boolean
          default: false
          description: Make it a secret that the Masters read.
        reader_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Make it a secret that these members read. Leave it out for
            an open post.
          maxItems: 200
        voice:
          type: string
          description: One of your `voices`. A Master may give any name, for an NPC.
          maxLength: 60
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/NewAttachment'
          maxItems: 3
      required:
      - text
    NewEntry:
      type: object
      properties:
        text:
          type: string
          description: Free text, with each action in 【】.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/NewAttachment'
          maxItems: 3
        to_master:
          type: boolean
          description: A typed retreat or pick takes no effect, and awaits a ruling.
        as_proposed:
          type: boolean
          description: Make the preview's `proposed_pick`.
      required:
      - text
    NewFormula:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        stats:
          type: array
          items:
            enum:
            - power
            - arms
            - culture
            - wit
            - craft
            - intel
            type: string
          maxItems: 6
        combat_only:
          type: boolean
          default: false
        one_unit:
          type: boolean
          default: false
      required:
      - name
      - stats
    NewGroupChannel:
      type: object
      properties:
        url:
          type: string
          description: The channel's webhook URL, as Discord gives it.
          maxLength: 2000
      required:
      - url
    NewGuest:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        profile:
          type: string
          description: Public.
        notes:
          type: string
          description: For you alone.
        fleet_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Without a host it is free.
      required:
      - name
    NewInvitation:
      type: object
      properties:
        as_master:
          type: boolean
          default: false
          description: Only the owner invites a Master.
    NewNotes:
      type: object
      properties:
        text:
          type: string
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - text
    NewOffer:
      type: object
      properties:
        action_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The actions that it answers. None is unprompted.
          maxItems: 200
        chart_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: 'The charts that it uses up. Left out: those that the actions
            use.'
          maxItems: 200
        chart_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The same for one chart; null for none.
        formula_key:
          type: string
          description: One of the book's checks, such as `standard`, or the `key`
            of a saved formula.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        text:
          type: string
          description: What you tell the player.
        attacked_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The unit attacked, which a defence needs.
        compulsory:
          type: boolean
          description: A defence always is.
        rider_gear:
          type: boolean
          description: Riders' own equipment counts.
        unit_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: 'The units that count. Left out: those that the actions name,
            or all if they name none.'
          maxItems: 200
      required:
      - formula_key
      - tiers
    NewPicture:
      type: object
      properties:
        file:
          type: string
          description: A JPEG, HEIC, AVIF, PNG, GIF or WebP file of at most 25 MB,
            in base64.
      required:
      - file
    NewSavedFormation:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
      required:
      - name
      - placements
    NewSavedOffer:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        formula_key:
          type: string
          description: One of the book's checks, such as `standard`, or the `key`
            of a saved formula.
        value:
          type: integer
          maximum: 999999999
          minimum: -999999999
          description: The value that its targets are written for.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        text:
          type: string
        compulsory:
          type: boolean
      required:
      - formula_key
      - name
      - tiers
      - value
    NewScene:
      type: object
      properties:
        opponent_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        terms:
          $ref: '#/components/schemas/SceneTerms'
      required:
      - opponent_id
      - terms
    NewSuccession:
      type: object
      properties:
        leader_name:
          type: string
          default: ''
          description: Only a preview can do without.
          maxLength: 60
        profile:
          type: string
          default: ''
        points:
          allOf:
          - $ref: '#/components/schemas/BaseValues'
          description: The new base values, out of `inherited_dsp`.
        repair_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Wrecks that are not repaired are scrapped.
          maxItems: 200
        give_up_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 10000
    NewTable:
      type: object
      properties:
        game:
          enum:
          - contest
          - hero
          - pool
          - rounds
          type: string
        title:
          type: string
          maxLength: 60
        text:
          type: string
          description: Words to go with it.
      required:
      - game
      - title
    NewTableMove:
      type: object
      properties:
        text:
          type: string
          description: Words to go with it.
        move:
          type: string
          maxLength: 60
        actor:
          type: string
          nullable: true
          description: One who plays a single character may leave it out.
          maxLength: 60
        answers:
          type: object
          additionalProperties: {}
          description: By the `name` of each ask.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - move
    NewThread:
      type: object
      properties:
        kind:
          enum:
          - announcement
          - tavern
          - talk
          - reference
          type: string
        title:
          type: string
          maxLength: 60
        text:
          type: string
        for_masters:
          type: boolean
          default: false
          description: Only Masters see the thread, or that it exists. For `talk`
            and `tavern`; it cannot be changed later.
        voice:
          type: string
          description: One of your `voices`. A Master may give any name, for an NPC.
          maxLength: 60
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/NewAttachment'
          maxItems: 3
      required:
      - kind
      - text
      - title
    NewTrade:
      type: object
      properties:
        partner_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: The other fleet.
        give_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        give_assets:
          type: integer
          maximum: 999999999
          minimum: 0
        ask_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
        ask_assets:
          type: integer
          maximum: 999999999
          minimum: 0
        text:
          type: string
          description: Words to go with it.
      required:
      - partner_id
    NewVoyage:
      type: object
      properties:
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        title:
          type: string
          maxLength: 60
        text:
          type: string
          description: Opening words. A `trade` needs them, to state the deal.
        place:
          type: integer
          maximum: 13
          minimum: 0
          nullable: true
          description: Left out, it is rolled.
        time:
          type: integer
          maximum: 12
          minimum: 2
          nullable: true
          description: Left out, it is rolled.
        chart_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Not together with `place`.
        destination_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: A place of the atlas that the fleet knows, in place of `place`
            or a chart. All then know it.
      required:
      - main_action
    NewWebhook:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
        format:
          enum:
          - discord
          - standard
          type: string
          description: At first `standard`.
        name:
          type: string
          maxLength: 60
        kinds:
          type: array
          items:
            type: string
            maxLength: 48
          description: Kinds of event, families such as `voyage.*`, or `*`, which
            it is at first.
          maxItems: 200
        turns:
          type: boolean
          description: Also each move that you owe. At first true.
        with_secrets:
          type: boolean
          description: Also the secrets that you may read.
        discord_user_id:
          type: string
          maxLength: 20
      required:
      - url
    NextStep:
      type: object
      properties:
        step:
          type: string
          description: Its `key`, from the `steps` of the voyage's `choices`.
        text:
          type: string
          description: Words to go with it.
      required:
      - step
    Notes:
      type: object
      properties:
        text:
          type: string
          default: ''
        version:
          type: integer
          default: 0
    Nothing:
      type: object
      description: The answer of a write that is not part of the game, and so makes
        no event.
      properties:
        done:
          type: boolean
      required:
      - done
    Notification:
      type: object
      description: That an event, or a move that you owe, concerns you.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        reason:
          enum:
          - your_move
          - reminder
          - secret
          - mention
          - revealed
          - ruling
          - announcement
          - absence
          - post
          type: string
        event:
          allOf:
          - $ref: '#/components/schemas/Event'
          nullable: true
        waiting:
          allOf:
          - $ref: '#/components/schemas/Waiting'
          nullable: true
        created_at:
          type: string
          format: date-time
        seen_at:
          type: string
          format: date-time
          nullable: true
      required:
      - campaign_id
      - created_at
      - event
      - id
      - reason
      - seen_at
      - waiting
    NotificationMark:
      type: object
      properties:
        up_to_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: The latest notification that you have seen. Later ones stay
            new.
    NotificationPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Notification'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    NpcFleet:
      type: object
      properties:
        units:
          type: array
          items:
            $ref: '#/components/schemas/NpcUnit'
          description: They go by A, B, C, ….
        base_values:
          $ref: '#/components/schemas/BaseValues'
        aim:
          enum:
          - strongest
          - weakest
          - one_by_one
          type: string
          description: Whom it shoots at.
        nerve:
          enum:
          - never
          - at_half
          - at_first_loss
          - without_leader
          type: string
          description: When it flees.
        weak_spot:
          type: string
          description: What the best scouting tells.
        template:
          type: boolean
          description: It is whole again at every meeting.
      required:
      - units
    NpcFleetState:
      type: object
      properties:
        units:
          type: array
          items:
            $ref: '#/components/schemas/FoeUnit'
          description: Empty for one that has not been met, unless you keep it.
      required:
      - units
    NpcUnit:
      type: object
      description: Units that are alike, each with the same equipment and riders.
      properties:
        catalog_entry_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          writeOnly: true
        spec:
          $ref: '#/components/schemas/Spec'
        count:
          type: integer
          maximum: 500
          minimum: 1
          default: 1
        load:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
    Offer:
      type: object
      description: Targets on one check.
      properties:
        id:
          type: integer
        voyage_id:
          type: integer
        event_id:
          type: integer
          description: The ruling that made it.
        state:
          enum:
          - open
          - rolling
          - succeeded
          - failed
          - declined
          - lapsed
          - void
          type: string
        formula:
          $ref: '#/components/schemas/Formula'
        compulsory:
          type: boolean
          description: It cannot be declined.
        for_retreat:
          type: boolean
          description: The retreat depends on it.
        attacked_id:
          type: integer
          nullable: true
        rider_gear:
          type: boolean
        value:
          type: integer
          description: What the fleet would submit now, or did submit.
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
          description: The terms of `value`. Empty if the offer closed without a pick.
        modifier:
          type: integer
          description: What a Master's overruling adds to the parts.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        unit_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The units that the ruling counts.
        optional_item_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: What a pick may leave out.
        left_out_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: What the player leaves out for now. Empty once the offer has
            closed.
        target:
          type: integer
          nullable: true
          description: The one that was picked.
        face:
          type: integer
          nullable: true
          description: Of the DS die.
      required:
      - attacked_id
      - compulsory
      - event_id
      - face
      - for_retreat
      - formula
      - id
      - left_out_ids
      - modifier
      - optional_item_ids
      - parts
      - rider_gear
      - state
      - target
      - tiers
      - unit_ids
      - value
      - voyage_id
    OfferDraft:
      type: object
      properties:
        action_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The actions that it answers. None is unprompted.
          maxItems: 200
        chart_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: 'The charts that it uses up. Left out: those that the actions
            use.'
          maxItems: 200
        chart_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The same for one chart; null for none.
        formula_key:
          type: string
          description: One of the book's checks, such as `standard`, or the `key`
            of a saved formula.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        text:
          type: string
          description: What you tell the player.
        attacked_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The unit attacked, which a defence needs.
        compulsory:
          type: boolean
          description: A defence always is.
        rider_gear:
          type: boolean
          description: Riders' own equipment counts.
        unit_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: 'The units that count. Left out: those that the actions name,
            or all if they name none.'
          maxItems: 200
        saved_offer_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: Start from this saved offer.
        from_world:
          type: boolean
          description: Suggest the tiers that the ruling screen does. Only a Master
            who may rule gets them.
    OfferPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Offer'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    OfferPreview:
      type: object
      properties:
        formula_key:
          type: string
        formula:
          $ref: '#/components/schemas/Formula'
        value:
          type: integer
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        text:
          type: string
        compulsory:
          type: boolean
        unit_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The units that count.
        chart_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The charts that would be used up.
        warnings:
          type: array
          items:
            type: string
          description: An impossible target, a higher one that is easier, or a name
            that is new.
        suggested_targets:
          type: array
          items:
            type: integer
          description: 'Fitted to the fleet: a safe one, one with even odds, and a
            long shot.'
        checks:
          type: array
          items:
            $ref: '#/components/schemas/CheckOption'
          description: Every check that can be offered now.
      required:
      - chart_ids
      - checks
      - compulsory
      - formula
      - formula_key
      - parts
      - suggested_targets
      - text
      - tiers
      - unit_ids
      - value
      - warnings
    OfferedExpedition:
      type: object
      description: What anyone to whom an expedition is offered may read of it.
      properties:
        id:
          type: integer
        title:
          type: string
        summary:
          type: string
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        danger:
          type: integer
          description: From 1 to 5, or 0 if it is not said.
        repeatable:
          type: boolean
        needs:
          type: array
          items:
            type: string
          description: The base values that the fleet lacks. If none, it may take
            it.
      required:
      - danger
      - id
      - main_action
      - needs
      - repeatable
      - summary
      - title
    OpeningBalances:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        leader_name:
          type: string
          maxLength: 60
        profile:
          type: string
          description: About the leader.
        flagship_name:
          type: string
          maxLength: 60
        flagship_class:
          enum:
          - kou
          - otsu
          - hei
          type: string
        player_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        generation:
          type: integer
          maximum: 999
          minimum: 1
        refit:
          $ref: '#/components/schemas/Refit'
        base_values:
          $ref: '#/components/schemas/BaseValues'
        means:
          $ref: '#/components/schemas/OpeningMeans'
        items:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
        text:
          type: string
          description: For the port log.
      required:
      - base_values
      - flagship_class
      - flagship_name
      - leader_name
      - means
      - name
      - player_id
    OpeningMeans:
      type: object
      properties:
        assets:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        people:
          type: integer
          maximum: 999999999
          minimum: 0
          description: If it is left out, the flagship's crew and the house rules'
            spare people.
        dsp:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
          description: Unspent.
        fuel:
          type: integer
          maximum: 999999999
          minimum: 0
          description: If it is left out, that of the flagship's class.
    OrderLine:
      type: object
      properties:
        catalog_entry_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        count:
          type: integer
          maximum: 999999999
          minimum: 1
          default: 1
      required:
      - catalog_entry_id
    Outcome:
      type: object
      description: |-
        What happens, at once. Only a promise waits, for the result.

        The fields from `loot` to `rival_hit_id` are short for the commonest effects, and happen before `effects`. An answer
        gives an effect in its own field where it fits, and then not in `effects`.
      properties:
        text:
          type: string
        loot:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
        assets:
          type: integer
          maximum: 999999999
          minimum: -999999999
          description: A loss takes what the fleet has, down to 0.
        damage:
          type: string
          description: A number or dice, such as `3` or `2D6+1`.
          maxLength: 60
        hit_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The unit hit first. In a defence, the attacked one if null.
        promised_dsp:
          type: integer
          maximum: 999999999
          minimum: 0
        promise:
          type: string
        rival_damage:
          type: string
          description: To the other fleet of a scene.
          maxLength: 60
        rival_hit_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
    Owned:
      type: object
      description: One of the fleet's items, by its id or by its name.
      properties:
        name:
          type: string
          maxLength: 60
        item_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
    Pace:
      type: object
      description: How long declared actions waited for their rulings.
      properties:
        count:
          type: integer
        median_seconds:
          type: number
          format: double
        slow_seconds:
          type: number
          format: double
          description: Nine rulings in ten took no longer.
      required:
      - count
      - median_seconds
      - slow_seconds
    Pack:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        description:
          type: string
        opened:
          type: boolean
          description: You have opened its atlas and its encounters.
      required:
      - description
      - id
      - name
      - opened
    PackFile:
      type: object
      properties:
        file:
          type: string
          description: A pack, in YAML, in base64.
      required:
      - file
    PackPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Pack'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    PackPreview:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        updates:
          type: boolean
          description: A pack of this name is installed.
        new_items:
          type: integer
        new_entries:
          type: integer
        replaced_entries:
          type: integer
          description: From its earlier version.
        kept_entries:
          type: integer
          description: The campaign has its own of that name.
        encounters:
          type: integer
        expeditions:
          type: array
          items:
            type: string
        dropped_expeditions:
          type: array
          items:
            type: string
          description: No longer offered.
      required:
      - description
      - dropped_expeditions
      - encounters
      - expeditions
      - kept_entries
      - name
      - new_entries
      - new_items
      - replaced_entries
      - updates
    PackPreviewFile:
      type: object
      properties:
        file:
          type: string
          description: A pack, in YAML, in base64.
      required:
      - file
    Part:
      type: object
      description: One term of a submitted value.
      properties:
        item_name:
          type: string
          description: Empty for a base value.
        stat:
          enum:
          - power
          - arms
          - culture
          - wit
          - craft
          - intel
          type: string
        amount:
          type: integer
        from_mark:
          type: boolean
          default: false
          description: '`item_name` names a mark.'
      required:
      - amount
      - item_name
      - stat
    Passage:
      type: object
      properties:
        text:
          type: string
        html:
          type: string
        audience:
          allOf:
          - $ref: '#/components/schemas/Audience'
          nullable: true
          description: Null for what every reader of the post reads.
      required:
      - audience
      - html
      - text
    PassagePreview:
      type: object
      properties:
        html:
          type: string
        reader_names:
          type: array
          items:
            type: string
          description: Empty for open text.
      required:
      - html
      - reader_names
    Pause:
      type: object
      properties:
        note:
          type: string
    Pick:
      type: object
      properties:
        target:
          type: integer
          maximum: 999999999
          minimum: 0
        left_out_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Without it, the offer's own hold.
          maxItems: 200
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - target
    PickDraft:
      type: object
      properties:
        target:
          type: integer
          maximum: 999999999
          minimum: 0
        left_out_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Without it, the offer's own hold.
          maxItems: 200
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    PickPreview:
      type: object
      properties:
        value:
          type: integer
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
        modifier:
          type: integer
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
      required:
      - modifier
      - parts
      - tiers
      - value
    Place:
      type: object
      properties:
        row:
          type: integer
          maximum: 13
          minimum: 0
          description: Of the place table.
        danger:
          type: integer
          maximum: 5
          minimum: 1
          description: If it is left out, that of the row.
        spot:
          type: string
          description: A square of the chart, from `A1` to `E6`. If empty, one near
            its row's.
          maxLength: 60
        by_dice:
          type: boolean
          description: A roll of its row may lead to it. By default so.
        faction_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: The entry of the faction that holds it while no fleet does.
      required:
      - row
    Placement:
      type: object
      description: 'An item that is sent: by itself, or as equipment or a rider on
        the item `parent_id`.'
      properties:
        item_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        parent_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
      required:
      - item_id
    Playtest:
      type: object
      description: Its figures are of the runs that are done.
      properties:
        fleet_id:
          type: integer
        runs:
          type: integer
        done:
          type: integer
        failed:
          type: boolean
        endings:
          type: array
          items:
            $ref: '#/components/schemas/PlaytestBar'
        deaths:
          type: array
          items:
            $ref: '#/components/schemas/PlaytestBar'
        profit:
          type: array
          items:
            $ref: '#/components/schemas/PlaytestBar'
          description: The change in assets, with nothing sold or repaired.
        mean_assets:
          type: number
          format: double
        mean_dsp:
          type: number
          format: double
        mean_dead:
          type: number
          format: double
      required:
      - deaths
      - done
      - endings
      - failed
      - fleet_id
      - mean_assets
      - mean_dead
      - mean_dsp
      - profit
      - runs
    PlaytestBar:
      type: object
      properties:
        label:
          type: string
        runs:
          type: integer
        percent:
          type: integer
      required:
      - label
      - percent
      - runs
    PortOffer:
      type: object
      description: Targets on one check, for a fleet in port. Its base values, world
        items and marks count.
      properties:
        id:
          type: integer
        fleet_id:
          type: integer
        event_id:
          type: integer
          description: The ruling that made it.
        state:
          enum:
          - open
          - rolling
          - succeeded
          - failed
          - declined
          - lapsed
          - void
          type: string
        formula:
          $ref: '#/components/schemas/Formula'
        compulsory:
          type: boolean
          description: It cannot be declined, and the fleet cannot sail until it has
            picked.
        value:
          type: integer
          description: What the fleet would submit now, or did submit.
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
          description: The terms of `value`. Empty if the offer closed without a pick.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        target:
          type: integer
          nullable: true
          description: The one that was picked.
        face:
          type: integer
          nullable: true
          description: Of the DS die.
      required:
      - compulsory
      - event_id
      - face
      - fleet_id
      - formula
      - id
      - parts
      - state
      - target
      - tiers
      - value
    PortOfferPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/PortOffer'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    PortPick:
      type: object
      properties:
        target:
          type: integer
          maximum: 999999999
          minimum: 0
      required:
      - target
    Post:
      type: object
      description: An event in its place in a thread, with as much of its words as
        you may read.
      properties:
        id:
          type: integer
        thread_id:
          type: integer
        number:
          type: integer
          description: A gap is a post that you may not see.
        author_id:
          type: integer
          nullable: true
          description: Null when the rules or the dice speak.
        author_name:
          type: string
          nullable: true
        voice:
          type: string
          description: The character who speaks; empty for the author's own voice.
        as_master:
          type: boolean
        by_bot:
          type: boolean
        text:
          type: string
          description: The passages together, in Markdown.
        passages:
          type: array
          items:
            $ref: '#/components/schemas/Passage'
        source:
          type: string
          nullable: true
          description: As it was typed. Null unless you may edit it.
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/PostRoll'
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/Attachment'
        audience:
          allOf:
          - $ref: '#/components/schemas/Audience'
          nullable: true
          description: Null for a post that was always open to everyone.
        version:
          type: integer
          nullable: true
          description: For `seen`. Null unless you may edit it.
        edited:
          type: boolean
        removal:
          enum:
          - deleted
          - hidden
          - null
          type: string
          nullable: true
          description: Set while its words are taken down.
        event:
          $ref: '#/components/schemas/Event'
        created_at:
          type: string
          format: date-time
      required:
      - as_master
      - attachments
      - audience
      - author_id
      - author_name
      - by_bot
      - created_at
      - edited
      - event
      - id
      - number
      - passages
      - removal
      - rolls
      - source
      - text
      - thread_id
      - version
      - voice
    PostChange:
      type: object
      properties:
        text:
          type: string
          description: The whole text. Start from the post's `source`.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
        attachments:
          type: array
          items:
            $ref: '#/components/schemas/NewAttachment'
          maxItems: 3
        detached_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The attachments to take off.
          maxItems: 200
      required:
      - text
    PostHistory:
      type: object
      properties:
        wordings:
          type: array
          items:
            $ref: '#/components/schemas/Wording'
          description: Oldest first. Empty if it was never edited or taken down.
      required:
      - wordings
    PostPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Post'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    PostRoll:
      type: object
      properties:
        command:
          type: string
        text:
          type: string
        dice:
          type: array
          items:
            type: array
            items:
              type: integer
          nullable: true
          description: '`[sides, face]` for each die; null until it is rolled.'
        success:
          type: boolean
        failure:
          type: boolean
        audience_id:
          type: integer
          nullable: true
          description: Set for a roll made in secret, or in a thread for Masters only.
        secret:
          type: boolean
          description: False once it is revealed.
      required:
      - audience_id
      - command
      - dice
      - failure
      - secret
      - success
      - text
    Prepared:
      type: object
      description: What only an entry's keepers read.
      properties:
        masters_text:
          type: string
        keeper_id:
          type: integer
          nullable: true
          description: Null if every Master keeps it.
        master_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The other Masters with whom it is shared.
        version:
          type: integer
        npc_fleet:
          allOf:
          - $ref: '#/components/schemas/NpcFleet'
          nullable: true
        project:
          allOf:
          - $ref: '#/components/schemas/Project'
          nullable: true
        table:
          allOf:
          - $ref: '#/components/schemas/RandomTable'
          nullable: true
      required:
      - keeper_id
      - master_ids
      - masters_text
      - npc_fleet
      - project
      - table
      - version
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: For people, in the language of `Accept-Language`.
        code:
          type: string
          description: For programs. It never changes.
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          description: Each cause, where there are several.
      required:
      - code
      - detail
      - problems
      - status
      - title
      - type
    Project:
      type: object
      properties:
        goal:
          type: integer
          maximum: 1000
          minimum: 1
          description: What its gauge must reach.
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          type: string
        danger:
          type: integer
          maximum: 5
          minimum: 1
          description: Its targets are those of this danger.
        cost:
          allOf:
          - $ref: '#/components/schemas/Cost'
          description: Of each try.
        shared:
          type: boolean
          description: All fleets fill one gauge.
        text:
          type: string
          description: What is told when the gauge is full.
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
          description: What happens then.
      required:
      - goal
    ProjectTerms:
      type: object
      properties:
        goal:
          type: integer
          maximum: 1000
          minimum: 1
          description: What its gauge must reach.
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          type: string
        danger:
          type: integer
          maximum: 5
          minimum: 1
          description: Its targets are those of this danger.
        cost:
          allOf:
          - $ref: '#/components/schemas/Cost'
          description: Of each try.
        shared:
          type: boolean
          description: All fleets fill one gauge.
      required:
      - goal
    PromisedResult:
      type: object
      properties:
        dsp:
          type: integer
        assets:
          type: integer
        people:
          type: integer
      required:
      - assets
      - dsp
      - people
    PublishExpedition:
      type: object
      properties:
        offer:
          type: boolean
          default: false
          description: Offer it too, if it is not.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    Purchase:
      type: object
      properties:
        order:
          type: array
          items:
            $ref: '#/components/schemas/OrderLine'
        quoted:
          type: integer
          maximum: 999999999
          minimum: 0
          description: The total that you expect to pay. If prices have changed, the
            answer is 409.
      required:
      - order
    Quote:
      type: object
      properties:
        item_id:
          type: integer
        name:
          type: string
        label:
          type: string
          description: Its name, with the number that tells it from its namesakes
            in the fleet, such as `Gunboat 2`.
        price:
          type: integer
      required:
      - item_id
      - label
      - name
      - price
    RandomTable:
      type: object
      properties:
        rows:
          type: array
          items:
            $ref: '#/components/schemas/TableRow'
        dice:
          type: string
          description: Such as `2D6`. If empty, one die with a face for each number
            of the rows.
          maxLength: 60
      required:
      - rows
    ReadMark:
      type: object
      properties:
        up_to_post_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: The latest post that you have read. Later ones stay unread.
    Reason:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
      required:
      - reason
    Reclassification:
      type: object
      properties:
        kind:
          enum:
          - search
          - research
          - develop
          - scout
          - attack
          - defend
          - negotiate
          - use
          - sell
          - buy
          - free
          type: string
      required:
      - kind
    RecordedStop:
      type: object
      description: Where a void stopped. An adjustment's `compensates` names it by
        `event_id` and `number`.
      properties:
        event_id:
          type: integer
        number:
          type: integer
        stop:
          $ref: '#/components/schemas/VoidStop'
        compensation_event_id:
          type: integer
          nullable: true
          description: Null while it is open.
        lapsed:
          type: boolean
          description: The fleet no longer has the item that was to be bought back.
      required:
      - compensation_event_id
      - event_id
      - lapsed
      - number
      - stop
    Recruitment:
      type: object
      properties:
        count:
          type: integer
          maximum: 999999999
          minimum: 1
        quoted:
          type: integer
          maximum: 999999999
          minimum: 0
          description: The total that you expect to pay. If prices have changed, the
            answer is 409.
      required:
      - count
    Refit:
      type: object
      description: Where the flagship differs from its class.
      properties:
        power:
          type: integer
          maximum: 999999999
          minimum: 0
        crew:
          type: integer
          maximum: 999999999
          minimum: 0
        slots:
          type: integer
          maximum: 999999999
          minimum: 0
    Refusal:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
        action_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
      required:
      - action_ids
      - reason
    Repair:
      type: object
      properties:
        item_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Every other disabled unit is scrapped.
          maxItems: 200
      required:
      - item_ids
    Report:
      type: object
      description: Written from the log. Items are given by name.
      properties:
        ending:
          enum:
          - retreat
          - concluded
          - wiped_out
          - cancelled
          - game_over
          - completed
          - forced
          - null
          type: string
          nullable: true
        checks:
          type: array
          items:
            $ref: '#/components/schemas/ReportedCheck'
        loot:
          type: array
          items:
            type: string
        assets_found:
          type: integer
        dead:
          type: integer
        lost:
          type: array
          items:
            type: string
          description: The individuals who died.
        disabled:
          type: array
          items:
            type: string
        sold:
          type: array
          items:
            type: string
        income:
          type: integer
        bought:
          type: array
          items:
            type: string
        recruited:
          type: integer
        spent:
          type: integer
        trades:
          type: array
          items:
            $ref: '#/components/schemas/ReportedTrade'
        promised_dsp:
          type: integer
        promised_result:
          allOf:
          - $ref: '#/components/schemas/PromisedResult'
          description: Where a result starts from. It adds an expedition's ending.
        promises:
          type: array
          items:
            type: string
        assets_lost:
          type: integer
          description: To costs and losses.
        items_lost:
          type: array
          items:
            type: string
        foes_sunk:
          type: integer
      required:
      - assets_found
      - assets_lost
      - bought
      - checks
      - dead
      - disabled
      - ending
      - foes_sunk
      - income
      - items_lost
      - loot
      - lost
      - promised_dsp
      - promised_result
      - promises
      - recruited
      - sold
      - spent
      - trades
    ReportedCheck:
      type: object
      properties:
        formula:
          $ref: '#/components/schemas/Formula'
        target:
          type: integer
        success:
          type: boolean
      required:
      - formula
      - success
      - target
    ReportedTrade:
      type: object
      properties:
        partner_name:
          type: string
          description: It may be empty, for a deal with an NPC.
        give:
          type: array
          items:
            type: string
        give_assets:
          type: integer
        ask:
          type: array
          items:
            type: string
        ask_assets:
          type: integer
      required:
      - ask
      - ask_assets
      - give
      - give_assets
      - partner_name
    Restatement:
      type: object
      properties:
        spec:
          $ref: '#/components/schemas/SpecRevision'
        reason:
          type: string
          description: It goes in the log.
      required:
      - reason
      - spec
    Result:
      type: object
      properties:
        text:
          type: string
          description: Words to go with it.
        dsp:
          type: integer
          maximum: 999999999
          minimum: 0
          description: 'All of it: what was promised is not added.'
        assets:
          type: integer
          maximum: 999999999
          minimum: 0
        people:
          type: integer
          maximum: 999999999
          minimum: 0
        loot:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
      required:
      - dsp
    Retreat:
      type: object
      properties:
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
    Reveal:
      type: object
      properties:
        audience_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          description: That of the post, of a passage or of a roll.
      required:
      - audience_id
    Roll:
      type: object
      properties:
        commitment:
          type: string
          description: The hash of its seed.
        seed:
          type: string
          nullable: true
          description: Null until it is revealed.
        number:
          type: integer
          description: Among the rolls of its seed.
        record:
          allOf:
          - $ref: '#/components/schemas/RollRecord'
          nullable: true
          description: Null for a roll that is secret from you.
        secret:
          type: boolean
          description: False once it is revealed.
        post_number:
          type: integer
          nullable: true
        verified:
          type: boolean
          nullable: true
          description: Null while it cannot be checked.
      required:
      - commitment
      - number
      - post_number
      - record
      - secret
      - seed
      - verified
    RollLog:
      type: object
      properties:
        format:
          type: string
        version:
          type: integer
        seeds:
          type: array
          items:
            $ref: '#/components/schemas/Seed'
      required:
      - format
      - seeds
      - version
    RollPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Roll'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    RollRecord:
      type: object
      description: Of a roll that is secret from you, there are only `number`, `secret`
        and `salt_commitment`.
      properties:
        number:
          type: integer
        secret:
          type: boolean
        purpose:
          type: string
        command:
          type: string
        nonce:
          type: string
        nonce_from:
          enum:
          - client
          - server
          type: string
        dice:
          type: array
          items:
            type: array
            items:
              type: integer
          nullable: true
          description: '`[sides, face]` for each die; null until it is rolled.'
        text:
          type: string
        salt:
          type: string
        salt_commitment:
          type: string
      required:
      - number
    Roster:
      type: object
      properties:
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
      required:
      - standings
    Ruling:
      type: object
      description: A Master's decision, which a player can flag and a Master can void.
        Its id is that of its event.
      properties:
        id:
          type: integer
        fleet_id:
          type: integer
        event:
          $ref: '#/components/schemas/Event'
        flagged:
          type: boolean
      required:
      - event
      - flagged
      - fleet_id
      - id
    RulingPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Ruling'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Sale:
      type: object
      properties:
        item_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 200
      required:
      - item_ids
    SaveExpeditionOutline:
      type: object
      properties:
        title:
          type: string
          maxLength: 60
        summary:
          type: string
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        danger:
          type: integer
          maximum: 5
          minimum: 0
          description: 0 leaves it unsaid.
        place:
          type: string
          maxLength: 60
        start:
          type: string
          maxLength: 60
        requires:
          type: array
          items:
            $ref: '#/components/schemas/StepRequirement'
        repeatable:
          type: boolean
          default: false
        rows:
          type: array
          items:
            type: integer
            maximum: 13
            minimum: 0
          description: Rows of the place table. With any, it is an encounter, which
            fleets that sail free meet there.
          maxItems: 14
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - start
      - title
    SaveExpeditionStep:
      type: object
      properties:
        name:
          type: string
          maxLength: 60
        step:
          $ref: '#/components/schemas/WrittenStep'
        was:
          type: string
          description: Its name until now, to rename it. Whatever leads to it follows.
          maxLength: 60
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - name
      - step
    SavedFormation:
      type: object
      description: An earlier formation, made of what the fleet has now. A spare of
        the same name stands in for a lost item.
      properties:
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
          description: Ready to be sent.
        missing:
          type: array
          items:
            type: string
          description: The names of what the fleet lacks.
        id:
          type: integer
        name:
          type: string
      required:
      - id
      - missing
      - name
      - placements
    SavedFormationPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SavedFormation'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    SavedFormula:
      type: object
      properties:
        id:
          type: integer
        key:
          type: string
          description: An offer's `formula_key`. It changes with every edit.
        formula:
          $ref: '#/components/schemas/Formula'
        version:
          type: integer
      required:
      - formula
      - id
      - key
      - version
    SavedFormulaPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SavedFormula'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    SavedOffer:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        formula:
          $ref: '#/components/schemas/Formula'
        value:
          type: integer
          description: The value that its targets were written for.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/Tier'
        text:
          type: string
        compulsory:
          type: boolean
      required:
      - compulsory
      - formula
      - id
      - name
      - text
      - tiers
      - value
    SavedOfferPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SavedOffer'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Scene:
      type: object
      description: Two fleets' voyages on one stage and in one thread.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        challenger_id:
          type: integer
        opponent_id:
          type: integer
        state:
          enum:
          - proposed
          - dropped
          - accepted
          type: string
        terms:
          $ref: '#/components/schemas/SceneTerms'
        voyage_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The challenger's, then the opponent's. Empty until it is accepted.
        round_count:
          type: integer
          description: How many times sealed entries have been opened.
        award_event_id:
          type: integer
          nullable: true
        waiting_on:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
          description: The answer to the proposal, or the award of the wager.
      required:
      - award_event_id
      - campaign_id
      - challenger_id
      - id
      - opponent_id
      - round_count
      - state
      - terms
      - voyage_ids
      - waiting_on
    ScenePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Scene'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    SceneTerms:
      type: object
      description: What both players consent to.
      properties:
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        title:
          type: string
          maxLength: 60
        stakes:
          type: string
        wager:
          type: integer
          maximum: 999999999
          minimum: 0
          description: The assets that each side puts up.
        flagships_staked:
          type: boolean
          default: false
        leaders_staked:
          type: boolean
          default: false
        place:
          type: integer
          maximum: 13
          minimum: 0
          nullable: true
          description: Null is rolled.
        time:
          type: integer
          maximum: 12
          minimum: 2
          nullable: true
          description: Null is rolled.
      required:
      - main_action
      - stakes
    Scores:
      type: object
      properties:
        total_dsp:
          type: integer
        assets:
          type: integer
        people:
          type: integer
        treasures:
          type: integer
        voyages:
          type: integer
        holdings:
          type: integer
        arms:
          type: integer
        culture:
          type: integer
        wit:
          type: integer
        craft:
          type: integer
        intel:
          type: integer
      required:
      - arms
      - assets
      - craft
      - culture
      - holdings
      - intel
      - people
      - total_dsp
      - treasures
      - voyages
      - wit
    SealedEntry:
      type: object
      properties:
        text:
          type: string
        placements:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
        to_master:
          type: boolean
      required:
      - placements
      - text
      - to_master
    Seating:
      type: object
      properties:
        character_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
      required:
      - character_id
    Seed:
      type: object
      properties:
        commitment:
          type: string
        seed:
          type: string
          nullable: true
          description: Null until it is revealed.
        next_salt_commitment:
          type: string
        roll_count:
          type: integer
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/RollRecord'
      required:
      - commitment
      - next_salt_commitment
      - roll_count
      - rolls
      - seed
    Settlement:
      type: object
      description: Where a proposal leads. Each lost item is in one of `wrecks`, `treasures`,
        `given_up` and `unmanned`.
      properties:
        base_values:
          $ref: '#/components/schemas/BaseValues'
        dsp:
          type: integer
        assets:
          type: integer
        repair_bill:
          type: integer
        value_lost:
          type: integer
        share:
          allOf:
          - $ref: '#/components/schemas/Share'
          description: Give up exactly this many in all.
        shares:
          type: array
          items:
            $ref: '#/components/schemas/KindShare'
          description: Give up at least this many of each kind. Only these kinds count.
        repaired:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        wrecks:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        treasures:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        given_up:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        unmanned:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        kept:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          description: It can be proposed once there are none.
      required:
      - assets
      - base_values
      - dsp
      - given_up
      - kept
      - problems
      - repair_bill
      - repaired
      - share
      - shares
      - treasures
      - unmanned
      - value_lost
      - wrecks
    Share:
      type: object
      properties:
        held:
          type: integer
        due:
          type: integer
          description: How many to give up.
        chosen:
          type: integer
      required:
      - chosen
      - due
      - held
    Sheet:
      type: object
      properties:
        fleet_id:
          type: integer
        after_voyage_id:
          type: integer
          nullable: true
          description: Null is now.
        means:
          $ref: '#/components/schemas/Means'
        base_values:
          $ref: '#/components/schemas/BaseValues'
        totals:
          type: array
          items:
            $ref: '#/components/schemas/Total'
          description: With world items, and no formation.
        holdings:
          type: array
          items:
            $ref: '#/components/schemas/Holding'
        leaders:
          type: array
          items:
            $ref: '#/components/schemas/Leader'
          description: From the founder on.
        guests:
          type: array
          items:
            $ref: '#/components/schemas/Aboard'
        marks:
          type: array
          items:
            $ref: '#/components/schemas/HeldMark'
          description: Its own and the campaign's, with the gauges of projects.
      required:
      - after_voyage_id
      - base_values
      - fleet_id
      - guests
      - holdings
      - leaders
      - marks
      - means
      - totals
    SheetLine:
      type: object
      properties:
        label:
          type: string
        value:
          type: string
      required:
      - label
      - value
    SheetVerdict:
      type: object
      properties:
        approved:
          type: boolean
          description: False declines it, or for its player withdraws it.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - approved
    ShownChoice:
      type: object
      properties:
        label:
          type: string
        open:
          type: boolean
          description: The fleet can take it.
        cost:
          type: string
          description: To show. It is paid as the choice is taken, or with the pick
            of its check.
        needs:
          type: array
          items:
            type: string
          description: The base values that the fleet lacks for it.
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          - null
          type: string
          nullable: true
        value:
          type: integer
          nullable: true
          description: What the fleet would submit.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/ChoiceTier'
          description: One tier is picked at once. Several make an open offer.
      required:
      - check
      - cost
      - label
      - needs
      - open
      - tiers
      - value
    Slot:
      type: object
      description: An item as a fleet holds it, or held it then.
      properties:
        item_id:
          type: integer
        label:
          type: string
          description: Its name, with the number that tells it from its namesakes
            in the fleet, such as `Gunboat 2`.
        spec:
          $ref: '#/components/schemas/Spec'
        disabled:
          type: boolean
        parent_id:
          type: integer
          nullable: true
        crew:
          type: integer
          description: Its living people, riders included.
        unit:
          type: boolean
          description: It can be attacked or hit.
      required:
      - crew
      - disabled
      - item_id
      - label
      - parent_id
      - spec
      - unit
    Spec:
      type: object
      description: What an item is. `power` to `intel` are its bonuses.
      properties:
        name:
          type: string
          maxLength: 60
        kind:
          enum:
          - armament
          - vehicle
          - ship
          - weapon
          - extension
          - flagship
          - equipment
          - individual
          - treasure
          - world_item
          - chart
          type: string
        price:
          type: integer
          maximum: 999999999
          minimum: 0
        purchasable:
          type: boolean
          default: false
          description: Otherwise it is a find, which sells to the World Bazaar.
        crew:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
        slots:
          type: integer
          maximum: 999999999
          minimum: 0
          default: 0
          description: How many pieces of equipment it takes.
        power:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
        arms:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
        culture:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
        wit:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
        craft:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
        intel:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
        category:
          enum:
          - nature
          - crop
          - relic
          - riches
          - wonder
          - oopart
          - specialty
          - legend
          - cursed
          - null
          type: string
          nullable: true
          description: For the price die.
        description:
          type: string
        only_for:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          - null
          type: string
          nullable: true
          description: The one check that its bonuses apply to.
        chart_shift:
          type: integer
          maximum: 999999999
          minimum: -999999999
          default: 0
          description: What a chart adds to the place roll.
        chart_place:
          type: integer
          maximum: 999999999
          minimum: 0
          nullable: true
          description: The row of the place table that a chart leads to.
        reusable:
          type: boolean
          default: false
          description: The chart is not used up.
      required:
      - kind
      - name
      - price
    SpecChange:
      type: object
      properties:
        before:
          $ref: '#/components/schemas/Spec'
        after:
          $ref: '#/components/schemas/Spec'
      required:
      - after
      - before
    SpecRevision:
      type: object
      description: New values for an item. Whatever is left out stays as it is.
      properties:
        name:
          type: string
          maxLength: 60
        kind:
          enum:
          - armament
          - vehicle
          - ship
          - weapon
          - extension
          - flagship
          - equipment
          - individual
          - treasure
          - world_item
          - chart
          type: string
        price:
          type: integer
          maximum: 999999999
          minimum: 0
        purchasable:
          type: boolean
          description: Otherwise it is a find, which sells to the World Bazaar.
        crew:
          type: integer
          maximum: 999999999
          minimum: 0
        slots:
          type: integer
          maximum: 999999999
          minimum: 0
          description: How many pieces of equipment it takes.
        power:
          type: integer
          maximum: 999999999
          minimum: -999999999
        arms:
          type: integer
          maximum: 999999999
          minimum: -999999999
        culture:
          type: integer
          maximum: 999999999
          minimum: -999999999
        wit:
          type: integer
          maximum: 999999999
          minimum: -999999999
        craft:
          type: integer
          maximum: 999999999
          minimum: -999999999
        intel:
          type: integer
          maximum: 999999999
          minimum: -999999999
        category:
          enum:
          - nature
          - crop
          - relic
          - riches
          - wonder
          - oopart
          - specialty
          - legend
          - cursed
          - null
          type: string
          nullable: true
          description: For the price die.
        description:
          type: string
        only_for:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          - null
          type: string
          nullable: true
          description: The one check that its bonuses apply to.
        chart_shift:
          type: integer
          maximum: 999999999
          minimum: -999999999
          description: What a chart adds to the place roll.
        chart_place:
          type: integer
          maximum: 999999999
          minimum: 0
          nullable: true
          description: The row of the place table that a chart leads to.
        reusable:
          type: boolean
          description: The chart is not used up.
      required:
      - kind
      - name
      - price
    Spectators:
      type: object
      properties:
        admitted:
          type: boolean
      required:
      - admitted
    Split:
      type: object
      properties:
        parts:
          type: array
          items:
            type: string
          maxItems: 10
      required:
      - parts
    StageChoice:
      type: object
      properties:
        place:
          type: integer
          maximum: 13
          minimum: 0
          nullable: true
          description: Left out, it is rolled.
        time:
          type: integer
          maximum: 12
          minimum: 2
          nullable: true
          description: Left out, it is rolled.
        chart_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Not together with `place`.
        destination_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: A place of the atlas that the fleet knows, in place of `place`
            or a chart. All then know it.
    StageOptions:
      type: object
      properties:
        places:
          type: array
          items:
            $ref: '#/components/schemas/StageRow'
        times:
          type: array
          items:
            $ref: '#/components/schemas/StageRow'
        chart_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The charts that the player may use.
        destination_ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: The places of the atlas that the fleet may sail back to.
        inherited_voyage_id:
          type: integer
          nullable: true
          description: A cancelled voyage whose stage the next one keeps.
      required:
      - chart_ids
      - destination_ids
      - inherited_voyage_id
      - places
      - times
    StageRow:
      type: object
      properties:
        row:
          type: integer
        name:
          type: string
        choosable:
          type: boolean
          description: The player may choose it. A Master may set any.
      required:
      - choosable
      - name
      - row
    StageRuling:
      type: object
      properties:
        place:
          type: integer
          maximum: 13
          minimum: 0
        place_name:
          type: string
          description: Row 0 needs one. A name that is not in the atlas is added to
            it.
          maxLength: 60
        time:
          type: integer
          maximum: 12
          minimum: 2
        text:
          type: string
          description: Words to go with it.
      required:
      - place
      - time
    Standing:
      type: object
      properties:
        rank:
          type: integer
          description: Fleets that tie share one.
        fleet_id:
          type: integer
        name:
          type: string
        scores:
          $ref: '#/components/schemas/Scores'
      required:
      - fleet_id
      - name
      - rank
      - scores
    StartExpedition:
      type: object
      properties:
        title:
          type: string
          maxLength: 60
        rows:
          type: array
          items:
            type: integer
            maximum: 13
            minimum: 0
          description: Rows of the place table. With any, it is an encounter, which
            fleets that sail free meet there.
          maxItems: 14
      required:
      - title
    StepBattle:
      type: object
      properties:
        foe:
          type: string
          description: The name of an NPC fleet.
          maxLength: 60
        won:
          type: string
          maxLength: 60
        fled:
          type: string
          description: Left out, it is the same step as `won`.
          maxLength: 60
      required:
      - foe
    StepBranch:
      type: object
      properties:
        requires:
          type: array
          items:
            $ref: '#/components/schemas/StepRequirement'
        go:
          type: string
          maxLength: 60
      required:
      - requires
    StepChoice:
      type: object
      description: It has either a `way`, or a `check` with `tiers`.
      properties:
        label:
          type: string
          maxLength: 60
        requires:
          type: array
          items:
            $ref: '#/components/schemas/StepRequirement'
        cost:
          $ref: '#/components/schemas/Cost'
        way:
          allOf:
          - $ref: '#/components/schemas/StepWay'
          nullable: true
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          - null
          type: string
          nullable: true
        text:
          type: string
          description: What is told as the check is offered.
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/StepTier'
      required:
      - label
    StepChoices:
      type: object
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/KnownStep'
          description: Those that you, as a Master, may send the fleet to.
        choices:
          type: array
          items:
            $ref: '#/components/schemas/ShownChoice'
          description: Empty while a battle, a check or a retreat comes first.
      required:
      - choices
      - steps
    StepEnd:
      type: object
      properties:
        dsp:
          type: integer
          maximum: 999999999
          minimum: 0
        assets:
          type: integer
          maximum: 999999999
          minimum: 0
        people:
          type: integer
          maximum: 999999999
          minimum: 0
    StepRequirement:
      type: object
      description: With no bound, it asks for at least 1.
      properties:
        need:
          enum:
          - item
          - mark
          - value
          type: string
        name:
          type: string
          description: Of an item or a mark, or a base value such as `culture`.
          maxLength: 60
        at_least:
          type: integer
          maximum: 999999999
          minimum: -999999999
          nullable: true
        at_most:
          type: integer
          maximum: 999999999
          minimum: -999999999
          nullable: true
      required:
      - name
      - need
    StepTier:
      type: object
      properties:
        target:
          type: integer
          maximum: 20000
          minimum: 1
        hint:
          type: string
        success:
          $ref: '#/components/schemas/StepWay'
        failure:
          $ref: '#/components/schemas/StepWay'
      required:
      - failure
      - success
      - target
    StepWay:
      type: object
      properties:
        text:
          type: string
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
        go:
          type: string
          description: The name of the next step, which need not exist yet.
          maxLength: 60
    Stock:
      type: object
      description: 'Items to be made: copies of a catalogue entry, or of a `spec`
        of your own. Give one of the two.'
      properties:
        catalog_entry_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          writeOnly: true
        spec:
          $ref: '#/components/schemas/Spec'
        count:
          type: integer
          maximum: 500
          minimum: 1
          default: 1
    Story:
      type: object
      properties:
        text:
          type: string
          description: A 【bracket】 that names a move makes it.
        as_master:
          type: boolean
          default: false
          description: For one who has two seats.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - text
    StoryDraft:
      type: object
      properties:
        text:
          type: string
          description: A 【bracket】 that names a move makes it.
        as_master:
          type: boolean
          default: false
          description: For one who has two seats.
      required:
      - text
    StoryPreview:
      type: object
      properties:
        passages:
          type: array
          items:
            $ref: '#/components/schemas/PassagePreview'
        reader_names:
          type: array
          items:
            type: string
          description: Empty when everyone reads the post.
        commands:
          type: array
          items:
            type: string
          description: The dice that posting would roll.
        move:
          type: string
          nullable: true
          description: The move that it would make.
        actor:
          type: string
          nullable: true
        answers:
          type: object
          additionalProperties: {}
      required:
      - actor
      - answers
      - commands
      - move
      - passages
      - reader_names
    Succession:
      type: object
      properties:
        inherited_dsp:
          type: integer
        repair_quotes:
          type: array
          items:
            $ref: '#/components/schemas/Quote'
        proposal:
          allOf:
          - $ref: '#/components/schemas/Successor'
          nullable: true
        settlement:
          allOf:
          - $ref: '#/components/schemas/Settlement'
          description: Of the proposal; without one, of choosing nothing.
        version:
          type: integer
      required:
      - inherited_dsp
      - proposal
      - repair_quotes
      - settlement
      - version
    SuccessionReturn:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - reason
    Successor:
      type: object
      properties:
        leader_name:
          type: string
        profile:
          type: string
        return_event_id:
          type: integer
          nullable: true
          description: A Master sent it back.
      required:
      - leader_name
      - profile
      - return_event_id
    Table:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        thread_id:
          type: integer
        game:
          type: string
        title:
          type: string
        phase:
          enum:
          - gathering
          - play
          - closed
          type: string
        version:
          type: integer
        places:
          type: array
          items:
            $ref: '#/components/schemas/TablePlace'
        waiting_on:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
        seats:
          type: array
          items:
            type: integer
          description: Yours. In solo play they may be a player's and the Master's.
        views:
          type: array
          items:
            $ref: '#/components/schemas/TableView'
          description: One for each of your seats. Empty until play begins.
        allowed_moves:
          type: array
          items:
            $ref: '#/components/schemas/TableMove'
      required:
      - allowed_moves
      - campaign_id
      - game
      - id
      - phase
      - places
      - seats
      - thread_id
      - title
      - version
      - views
      - waiting_on
    TableAward:
      type: object
      properties:
        fleet_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        text:
          type: string
          description: Words to go with it.
        dsp:
          type: integer
          maximum: 999999999
          minimum: 0
        assets:
          type: integer
          maximum: 999999999
          minimum: 0
        loot:
          type: array
          items:
            $ref: '#/components/schemas/Stock'
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
      required:
      - fleet_id
    TableMove:
      type: object
      properties:
        move:
          type: string
        actor:
          type: string
          nullable: true
          description: The key of the character who makes it; null for the Master.
        label:
          type: string
        sealed:
          type: boolean
          description: Its answers stay secret for now.
        rare:
          type: boolean
          description: Housekeeping, which does not move the scene on.
        asks:
          type: array
          items:
            $ref: '#/components/schemas/Ask'
      required:
      - actor
      - asks
      - label
      - move
      - rare
      - sealed
    TablePlace:
      type: object
      properties:
        character_id:
          type: integer
        name:
          type: string
        key:
          type: string
          description: Its name in the view, and as the `actor` of a move.
        seat:
          type: integer
          description: 0 is the Master's. All of one player's characters share a seat.
        player_id:
          type: integer
          nullable: true
      required:
      - character_id
      - key
      - name
      - player_id
      - seat
    TableRow:
      type: object
      properties:
        lowest:
          type: integer
          maximum: 999999999
          minimum: 0
          description: The lowest total of the dice that leads to it.
        highest:
          type: integer
          maximum: 999999999
          minimum: 0
        text:
          type: string
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
      required:
      - highest
      - lowest
    TableSummary:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        thread_id:
          type: integer
        game:
          type: string
        title:
          type: string
        phase:
          enum:
          - gathering
          - play
          - closed
          type: string
        version:
          type: integer
        places:
          type: array
          items:
            $ref: '#/components/schemas/TablePlace'
        waiting_on:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
      required:
      - campaign_id
      - game
      - id
      - phase
      - places
      - thread_id
      - title
      - version
      - waiting_on
    TableSummaryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TableSummary'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    TableView:
      type: object
      properties:
        seat:
          type: integer
          nullable: true
          description: Null is what an onlooker sees.
        view:
          type: object
          additionalProperties: {}
          description: The board, and that seat's own hand. Its keys are the game's.
      required:
      - seat
      - view
    TakenChoice:
      type: object
      properties:
        label:
          type: string
          maxLength: 60
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - label
    TakenExpedition:
      type: object
      properties:
        expedition_id:
          type: integer
          maximum: 999999999
          minimum: 0
          description: From the fleet's `expedition-options`.
      required:
      - expedition_id
    Tally:
      type: object
      properties:
        sides:
          type: integer
        rolled:
          type: integer
        faces:
          type: array
          items:
            $ref: '#/components/schemas/FaceCount'
        chance:
          type: number
          format: double
          nullable: true
          description: How often fair dice are this uneven; null with too few rolls.
      required:
      - chance
      - faces
      - rolled
      - sides
    TestedFleet:
      type: object
      properties:
        fleet_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        saved_formation_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: One of your own. Left out, it is the fleet's last formation,
            or else its flagship.
      required:
      - fleet_id
    Thread:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        kind:
          type: string
          description: A kind that people start, or one of the game's own, such as
            `voyage`.
        title:
          type: string
        started_by_id:
          type: integer
          nullable: true
          description: Null where the game opened it.
        pinned:
          type: boolean
        locked:
          type: boolean
          description: Only the Masters can write in it.
        for_masters:
          type: boolean
          description: Only the Masters see it.
        last_post_id:
          type: integer
          nullable: true
          description: The latest that you may see.
        unread_count:
          type: integer
        first_unread_number:
          type: integer
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - campaign_id
      - created_at
      - first_unread_number
      - for_masters
      - id
      - kind
      - last_post_id
      - locked
      - pinned
      - started_by_id
      - title
      - unread_count
    ThreadPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Thread'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    ThreadTitle:
      type: object
      properties:
        title:
          type: string
          maxLength: 60
      required:
      - title
    Tier:
      type: object
      description: 'A target. Its outcomes are secret: null where none was written,
        or you may not see it.'
      properties:
        target:
          type: integer
          maximum: 20000
          minimum: 1
        hint:
          type: string
          description: Public.
        cost:
          allOf:
          - $ref: '#/components/schemas/Cost'
          description: Public. It is paid with the pick, win or lose.
        success:
          allOf:
          - $ref: '#/components/schemas/Outcome'
          nullable: true
        failure:
          allOf:
          - $ref: '#/components/schemas/Outcome'
          nullable: true
        chance:
          allOf:
          - $ref: '#/components/schemas/Chance'
          readOnly: true
        die_sides:
          type: integer
          readOnly: true
          nullable: true
          description: Of the DS die; null if none is needed.
      required:
      - chance
      - die_sides
      - target
    Token:
      type: object
      properties:
        name:
          type: string
        scope:
          enum:
          - read
          - play
          - master
          type: string
        campaign_id:
          type: integer
          nullable: true
          description: Null is all of your campaigns.
        expires_at:
          type: string
          format: date-time
          nullable: true
      required:
      - campaign_id
      - expires_at
      - name
      - scope
    Total:
      type: object
      description: What one of the book's checks comes to. Defence is without power,
        which depends on the unit attacked.
      properties:
        check:
          enum:
          - standard
          - research
          - development
          - scouting
          - attack
          - defence
          type: string
        value:
          type: integer
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
      required:
      - check
      - parts
      - value
    Trade:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        state:
          enum:
          - offered
          - agreed
          - done
          - withdrawn
          - declined
          - rejected
          - lapsed
          type: string
        version:
          type: integer
          description: Of the terms on the table. A counter-offer raises it.
        author:
          allOf:
          - $ref: '#/components/schemas/TradeSide'
          description: The side that wrote these terms.
        recipient:
          $ref: '#/components/schemas/TradeSide'
        allowed_answers:
          type: array
          items:
            enum:
            - accept
            - counter
            - decline
            - withdraw
            - approve
            - reject
            type: string
          description: Each is an operation under the trade's path.
        waiting_on:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
      required:
      - allowed_answers
      - author
      - campaign_id
      - id
      - recipient
      - state
      - version
      - waiting_on
    TradeAnswer:
      type: object
      properties:
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
        text:
          type: string
          description: Words to go with it.
      required:
      - seen
    TradeObstacles:
      type: object
      properties:
        problems:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
      required:
      - problems
    TradePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Trade'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    TradeRejection:
      type: object
      properties:
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
        reason:
          type: string
          description: It goes in the log.
      required:
      - reason
      - seen
    TradeSide:
      type: object
      description: What one fleet hands over.
      properties:
        fleet_id:
          type: integer
        items:
          type: array
          items:
            $ref: '#/components/schemas/Item'
        assets:
          type: integer
        worth:
          type: integer
          description: Its assets and the list prices of its items.
      required:
      - assets
      - fleet_id
      - items
      - worth
    Trial:
      type: object
      properties:
        passages:
          type: array
          items:
            $ref: '#/components/schemas/TrialPassage'
        options:
          type: array
          items:
            $ref: '#/components/schemas/TrialOption'
          description: Empty once it is over.
        ending:
          enum:
          - retreat
          - concluded
          - wiped_out
          - cancelled
          - game_over
          - completed
          - forced
          - null
          type: string
          nullable: true
          description: Null while it goes on, and at what is not written yet.
        assets:
          type: integer
          description: The change so far.
        dsp:
          type: integer
        dead:
          type: integer
      required:
      - assets
      - dead
      - dsp
      - ending
      - options
      - passages
    TrialAnswers:
      type: object
      properties:
        fleet_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
        saved_formation_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: One of your own. Left out, it is the fleet's last formation,
            or else its flagship.
        answers:
          type: array
          items:
            type: integer
            maximum: 999999999
            minimum: 0
          description: The options taken so far.
          maxItems: 200
        seed:
          type: integer
          maximum: 999999999
          minimum: 0
          description: The same seed gives the same damage, table rows and draws.
      required:
      - fleet_id
    TrialOption:
      type: object
      properties:
        answer:
          type: integer
          nullable: true
          description: Add it to `answers` to go this way. Null if the fleet cannot.
        label:
          type: string
        notes:
          type: array
          items:
            type: string
          description: Its cost, and the requirements that the fleet does not meet.
        value:
          type: integer
          nullable: true
        target:
          type: integer
          nullable: true
        success:
          type: boolean
          nullable: true
          description: Which outcome of a check it is.
        percent:
          type: integer
          nullable: true
          description: The chance of that outcome.
      required:
      - answer
      - label
      - notes
      - percent
      - success
      - target
      - value
    TrialPassage:
      type: object
      properties:
        step:
          type: string
        taken:
          allOf:
          - $ref: '#/components/schemas/TrialOption'
          nullable: true
        text:
          type: string
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
      required:
      - step
      - taken
      - text
    TypedPick:
      type: object
      properties:
        offer_id:
          type: integer
        target:
          type: integer
        value:
          type: integer
          description: What it would submit, without what the player leaves out.
        die_sides:
          type: integer
          nullable: true
          description: Null if no die is needed.
      required:
      - die_sides
      - offer_id
      - target
      - value
    ValueOverrule:
      type: object
      properties:
        value:
          type: integer
          maximum: 999999999
          minimum: 0
          description: What the fleet is to submit.
        reason:
          type: string
          description: It goes in the log.
        seen:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
          description: The `version` that you read. If it has changed in a way that
            matters, the answer is 409.
      required:
      - reason
      - value
    Visit:
      type: object
      description: The market phase of one voyage.
      properties:
        id:
          type: integer
        fleet_id:
          type: integer
        bazaar_open:
          type: boolean
          description: Only a voyage with a ruling may buy lots.
        in_demand:
          enum:
          - nature
          - crop
          - relic
          - riches
          - wonder
          - oopart
          - specialty
          - legend
          - cursed
          - null
          type: string
          nullable: true
          description: What the price die named.
        premium_percent:
          type: integer
        opened_at:
          type: string
          format: date-time
      required:
      - bazaar_open
      - fleet_id
      - id
      - in_demand
      - opened_at
      - premium_percent
    VisitPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Visit'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Voices:
      type: object
      properties:
        voices:
          type: array
          items:
            type: string
      required:
      - voices
    Void:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
        fingerprint:
          type: string
          description: The preview's. If the void would now do anything else, the
            answer is 409.
      required:
      - reason
    VoidChange:
      type: object
      description: To a balance, or to the items of one name.
      properties:
        fleet_id:
          type: integer
        fleet_name:
          type: string
        account:
          enum:
          - assets
          - people
          - dsp
          - fuel
          - arms
          - culture
          - wit
          - craft
          - intel
          - item
          - condition
          type: string
        item_name:
          type: string
        amount:
          type: integer
          description: For `item`, how many come or go; for `condition`, are repaired
            or disabled.
        before:
          type: integer
          nullable: true
          description: Of a balance.
        after:
          type: integer
          nullable: true
      required:
      - account
      - after
      - amount
      - before
      - fleet_id
      - fleet_name
      - item_name
    VoidPreview:
      type: object
      properties:
        undone:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          description: Empty when the ruling cannot be voided.
        changes:
          type: array
          items:
            $ref: '#/components/schemas/VoidChange'
        state_changes:
          type: array
          items:
            $ref: '#/components/schemas/VoidStateChange'
        stops:
          type: array
          items:
            $ref: '#/components/schemas/VoidStop'
          description: What would stay as it is, and why.
        fingerprint:
          type: string
      required:
      - changes
      - fingerprint
      - state_changes
      - stops
      - undone
    VoidRetreat:
      type: object
      properties:
        reason:
          type: string
          description: It goes in the log.
      required:
      - reason
    VoidStateChange:
      type: object
      description: To a fleet's phase, to one of its leaders, guests, marks or holdings,
        or to an item's figures.
      properties:
        fleet_id:
          type: integer
        fleet_name:
          type: string
        part:
          enum:
          - phase
          - leader
          - guest
          - mark
          - holding
          - figures
          type: string
        name:
          type: string
          description: Of the leader, the guest, the mark, the place or the item.
        before:
          type: string
          description: A phase; for a person `absent`, `aboard`, `undecided` or `dead`;
            otherwise text to show.
        after:
          type: string
      required:
      - after
      - before
      - fleet_id
      - fleet_name
      - name
      - part
    VoidStop:
      type: object
      properties:
        obstacle:
          enum:
          - built_on
          - at_sea
          - spent
          - moved_on
          - open_business
          - new_fleet
          - other_side
          - bartered
          - gone
          - promise_kept
          - stands
          type: string
        fleet_id:
          type: integer
        amount:
          type: integer
          description: The price or the shortfall, which an adjustment can make good.
        sentence:
          type: string
      required:
      - amount
      - fleet_id
      - obstacle
      - sentence
    VoidStops:
      type: object
      properties:
        stops:
          type: array
          items:
            $ref: '#/components/schemas/RecordedStop'
      required:
      - stops
    Voyage:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        fleet_id:
          type: integer
        number:
          type: integer
          description: Among its fleet's voyages.
        title:
          type: string
        main_action:
          enum:
          - explore
          - combat
          - audience
          - trade
          - daily
          type: string
        phase:
          enum:
          - founding
          - approval
          - port
          - stage
          - stage_dice
          - stage_ruling
          - formation
          - play
          - dice
          - casualties
          - damage_ruling
          - retreat
          - price_die
          - market
          - result
          - repair
          - closed
          - succession
          - succession_ruling
          - ended
          type: string
        rolling:
          type: boolean
          description: A die is on its way. Read the voyage again in a moment.
        version:
          type: integer
          description: It rises with every move.
        thread_id:
          type: integer
        scene_id:
          type: integer
          nullable: true
        call_id:
          type: integer
          nullable: true
        master_id:
          type: integer
          nullable: true
          description: The Master in charge; null leaves it to any.
        place:
          type: integer
          nullable: true
          description: The row of the place table.
        place_name:
          type: string
        place_entry_id:
          type: integer
          nullable: true
          description: The place in the atlas.
        danger:
          type: integer
          description: From 1 to 5, once the place is decided.
        time:
          type: integer
          nullable: true
          description: The row of the time table.
        time_name:
          type: string
        in_combat:
          type: boolean
        engaged:
          type: boolean
          description: A Master has declared an engagement.
        retreat_contested:
          type: boolean
          description: It always is in a battle.
        battle_id:
          type: integer
          nullable: true
          description: The battle that it is in, or that it left by ending play.
        plays_itself:
          type: boolean
          description: It is on an expedition, or sails free. Read its `choices`.
        expedition_id:
          type: integer
          nullable: true
        possible_game_overs:
          type: array
          items:
            enum:
            - flagship_sunk
            - flagship_disabled
            - leader_died
            type: string
          description: In a scene, only those that were staked.
        ending:
          enum:
          - retreat
          - concluded
          - wiped_out
          - cancelled
          - game_over
          - completed
          - forced
          - null
          type: string
          nullable: true
          description: How play ended.
        opened_at:
          type: string
          format: date-time
        closed_at:
          type: string
          format: date-time
          nullable: true
        allowed_moves:
          type: array
          items:
            enum:
            - choose_stage
            - set_sail
            - file_casualties
            - pick
            - decline
            - choose
            - withdraw
            - write_entry
            - retreat
            - report
            - take_back_retreat
            - void_retreat
            - give_result
            - close_report
            - repair
            - rule_on_damage
            - command_foe
            - send_to_step
            - set_conditions
            - conclude
            - set_stage
            - void_stage
            - cancel
            - end_game
            - apply
            - approve_fleet
            - return_fleet
            - carry_over
            - allocate
            - shop
            - recruit
            - open_voyage
            - narrate
            - refuse
            - offer
            - reclassify_action
            - split_action
            - merge_actions
            - sell
            - buy_lot
            - challenge
            - drop_scene
            - award_wager
            - trade
            - drop_trade
            - succeed
            - disband
            - approve_succession
            - return_succession
            - dress
            - save_formation
            - approve_trade
            - keep_guests
            - void
            - flag
            - overrule
            - adjust
            - apply_effects
            type: string
          description: The moves that this phase gives you. An operation's `x-moves`
            names those it makes.
        waiting_on:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
          description: In a scene, what the other side owes is on its own voyage.
      required:
      - allowed_moves
      - battle_id
      - call_id
      - campaign_id
      - closed_at
      - danger
      - ending
      - engaged
      - expedition_id
      - fleet_id
      - id
      - in_combat
      - main_action
      - master_id
      - number
      - opened_at
      - phase
      - place
      - place_entry_id
      - place_name
      - plays_itself
      - possible_game_overs
      - retreat_contested
      - rolling
      - scene_id
      - thread_id
      - time
      - time_name
      - title
      - version
      - waiting_on
    VoyageHandover:
      type: object
      properties:
        master_id:
          type: integer
          maximum: 9223372036854775807
          minimum: 1
          format: int64
          nullable: true
          description: Null leaves it to any Master.
      required:
      - master_id
    VoyagePage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Voyage'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Waiting:
      type: object
      description: A move that someone owes. It is gone once the move is made.
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        kind:
          type: string
          description: Later versions add kinds.
        label:
          type: string
        title:
          type: string
        summary:
          type: string
          readOnly: true
          description: Empty unless the move is `yours`.
        subject:
          type: string
          readOnly: true
          description: What `subject_id` is the id of, such as `voyage`.
        subject_id:
          type: integer
        fleet_id:
          type: integer
          nullable: true
        other_fleet_id:
          type: integer
          nullable: true
        owed_by_id:
          type: integer
          nullable: true
          description: Null is any Master with no fleet in the matter.
        yours:
          type: boolean
          readOnly: true
          description: You owe it, alone or as one of the Masters.
        claimed_by_id:
          type: integer
          nullable: true
        since:
          type: string
          format: date-time
      required:
      - campaign_id
      - claimed_by_id
      - fleet_id
      - id
      - kind
      - label
      - other_fleet_id
      - owed_by_id
      - since
      - subject
      - subject_id
      - summary
      - title
      - yours
    WaitingPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Waiting'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Webhook:
      type: object
      properties:
        id:
          type: integer
        campaign_id:
          type: integer
        name:
          type: string
        shown_url:
          type: string
          description: The URL's beginning. The whole is a secret, and is never given
            back.
        format:
          enum:
          - discord
          - standard
          type: string
        kinds:
          type: array
          items:
            type: string
        turns:
          type: boolean
        with_secrets:
          type: boolean
        discord_user_id:
          type: string
        enabled:
          type: boolean
        stopped:
          enum:
          - by_hand
          - gone
          - no_thread
          - locked
          - refused
          - new_password
          - restored
          - failing
          - null
          type: string
          nullable: true
          description: Why it is off.
        failing_since:
          type: string
          format: date-time
          nullable: true
        created_at:
          type: string
          format: date-time
      required:
      - campaign_id
      - created_at
      - discord_user_id
      - enabled
      - failing_since
      - format
      - id
      - kinds
      - name
      - shown_url
      - stopped
      - turns
      - with_secrets
    WebhookChange:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
        format:
          enum:
          - discord
          - standard
          type: string
          description: At first `standard`.
        name:
          type: string
          maxLength: 60
        kinds:
          type: array
          items:
            type: string
            maxLength: 48
          description: Kinds of event, families such as `voyage.*`, or `*`, which
            it is at first.
          maxItems: 200
        turns:
          type: boolean
          description: Also each move that you owe. At first true.
        with_secrets:
          type: boolean
          description: Also the secrets that you may read.
        discord_user_id:
          type: string
          maxLength: 20
        enabled:
          type: boolean
    WebhookDelivery:
      type: object
      properties:
        id:
          type: integer
        webhook_id:
          type: integer
        message_id:
          type: string
          description: The `webhook-id` header, the same at every attempt.
        type:
          type: string
        event_id:
          type: integer
          nullable: true
        state:
          enum:
          - pending
          - delivered
          - failed
          - skipped
          type: string
        attempts:
          type: integer
        http_status:
          type: integer
          nullable: true
          description: Of the latest attempt.
        fault:
          enum:
          - not_public
          - unknown_host
          - no_connection
          - tls
          - timeout
          - internal
          - demo
          - null
          type: string
          nullable: true
          description: Why the latest attempt had no answer.
        created_at:
          type: string
          format: date-time
        tried_at:
          type: string
          format: date-time
          nullable: true
        retry_at:
          type: string
          format: date-time
          nullable: true
      required:
      - attempts
      - created_at
      - event_id
      - fault
      - http_status
      - id
      - message_id
      - retry_at
      - state
      - tried_at
      - type
      - webhook_id
    WebhookDeliveryPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WebhookDelivery'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    WebhookPage:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        has_more:
          type: boolean
        cursor:
          type: string
          description: Send it to get what follows, now or at any later time.
      required:
      - cursor
      - has_more
      - results
    Wording:
      type: object
      properties:
        event_id:
          type: integer
        editor_id:
          type: integer
          nullable: true
        text:
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - editor_id
      - event_id
      - text
    Words:
      type: object
      properties:
        text:
          type: string
          description: Words to go with it.
    WrittenStep:
      type: object
      description: It has `choices`, a `battle` or an `end`. With none of those it
        leads on by `branches`, `draw` and `go`.
      properties:
        text:
          type: string
        effects:
          type: array
          items:
            $ref: '#/components/schemas/Effect'
        choices:
          type: array
          items:
            $ref: '#/components/schemas/StepChoice'
        battle:
          allOf:
          - $ref: '#/components/schemas/StepBattle'
          nullable: true
        end:
          allOf:
          - $ref: '#/components/schemas/StepEnd'
          nullable: true
        branches:
          type: array
          items:
            $ref: '#/components/schemas/StepBranch'
        draw:
          type: array
          items:
            type: string
            maxLength: 60
          maxItems: 100
        go:
          type: string
          maxLength: 60
  securitySchemes:
    token:
      type: http
      scheme: bearer
  responses:
    Malformed:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: The request is malformed.
    Unauthorized:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: The token is missing, revoked or expired.
    Forbidden:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: That is not for this person or this token.
    NotFound:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: There is no such thing, or the token may not see it.
    Refused:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: The rules refuse it.
    Throttled:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: Too many requests. `Retry-After` gives the seconds to wait.
      headers:
        Retry-After:
          schema:
            type: integer
          description: In seconds.
    Event:
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Event'
          examples:
            AnEvent:
              value:
                id: 815
                campaign_id: 1
                number: 212
                kind: post.commented
                sentence: A comment was posted.
                data:
                  thread_id: 9
                actor_id: 3
                stand_in_id: null
                by_bot: true
                cause_id: null
                secret: false
                void_event_id: null
                post_id: 120
                thread_id: 9
                created_at: '2027-01-09T21:30:00+09:00'
              summary: An event
      description: The event that the write made.
      headers:
        Idempotent-Replayed:
          schema:
            type: string
          description: '`true` in the answer to a repeat.'
    Conflict:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: The game has moved on, or the key was used.
    TooLarge:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: Too large.
    NotJson:
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      description: Send JSON.
  parameters:
    Acting-For:
      in: header
      name: Acting-For
      schema:
        type: integer
      description: 'For a Master: the member to view as, or to stand in for while
        absent.'
    action_id:
      in: path
      name: action_id
      schema:
        type: integer
      required: true
    Dice-Nonce:
      in: header
      name: Dice-Nonce
      schema:
        type: string
        pattern: ^[0-9A-Za-z_-]{1,64}$
      description: Your own random value, mixed into any die that this request rolls.
    Idempotency-Key:
      in: header
      name: Idempotency-Key
      schema:
        type: string
        maxLength: 255
      description: Send the same key again, and the request is answered without being
        carried out twice.
    atlas_entry_id:
      in: path
      name: atlas_entry_id
      schema:
        type: integer
      required: true
    cursor:
      in: query
      name: cursor
      schema:
        type: string
      description: The `cursor` of the page before.
    limit:
      in: query
      name: limit
      schema:
        type: integer
        maximum: 200
        minimum: 1
        default: 50
    order:
      in: query
      name: order
      schema:
        enum:
        - oldest
        - newest
        type: string
        default: oldest
        minLength: 1
    battle_id:
      in: path
      name: battle_id
      schema:
        type: integer
      required: true
    call_id:
      in: path
      name: call_id
      schema:
        type: integer
      required: true
    campaign_id:
      in: path
      name: campaign_id
      schema:
        type: integer
      required: true
    catalog_entry_id:
      in: path
      name: catalog_entry_id
      schema:
        type: integer
      required: true
    catalog_import_id:
      in: path
      name: catalog_import_id
      schema:
        type: integer
      required: true
    character_id:
      in: path
      name: character_id
      schema:
        type: integer
      required: true
    damage_id:
      in: path
      name: damage_id
      schema:
        type: integer
      required: true
    event_id:
      in: path
      name: event_id
      schema:
        type: integer
      required: true
    expedition_id:
      in: path
      name: expedition_id
      schema:
        type: integer
      required: true
    fleet_id:
      in: path
      name: fleet_id
      schema:
        type: integer
      required: true
    formula_id:
      in: path
      name: formula_id
      schema:
        type: integer
      required: true
    guest_id:
      in: path
      name: guest_id
      schema:
        type: integer
      required: true
    invitation_id:
      in: path
      name: invitation_id
      schema:
        type: integer
      required: true
    item_id:
      in: path
      name: item_id
      schema:
        type: integer
      required: true
    lot_id:
      in: path
      name: lot_id
      schema:
        type: integer
      required: true
    member_id:
      in: path
      name: member_id
      schema:
        type: integer
      required: true
    offer_id:
      in: path
      name: offer_id
      schema:
        type: integer
      required: true
    pack_id:
      in: path
      name: pack_id
      schema:
        type: integer
      required: true
    picture_id:
      in: path
      name: picture_id
      schema:
        type: integer
      required: true
    port_offer_id:
      in: path
      name: port_offer_id
      schema:
        type: integer
      required: true
    post_id:
      in: path
      name: post_id
      schema:
        type: integer
      required: true
    ruling_id:
      in: path
      name: ruling_id
      schema:
        type: integer
      required: true
    saved_formation_id:
      in: path
      name: saved_formation_id
      schema:
        type: integer
      required: true
    saved_offer_id:
      in: path
      name: saved_offer_id
      schema:
        type: integer
      required: true
    scene_id:
      in: path
      name: scene_id
      schema:
        type: integer
      required: true
    table_id:
      in: path
      name: table_id
      schema:
        type: integer
      required: true
    thread_id:
      in: path
      name: thread_id
      schema:
        type: integer
      required: true
    trade_id:
      in: path
      name: trade_id
      schema:
        type: integer
      required: true
    voyage_id:
      in: path
      name: voyage_id
      schema:
        type: integer
      required: true
    waiting_id:
      in: path
      name: waiting_id
      schema:
        type: integer
      required: true
    webhook_delivery_id:
      in: path
      name: webhook_delivery_id
      schema:
        type: integer
      required: true
    webhook_id:
      in: path
      name: webhook_id
      schema:
        type: integer
      required: true
