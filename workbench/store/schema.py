"""The tables, as the migrations that make them."""

# Entry N takes the schema from version N to N + 1. A released entry never changes.
MIGRATIONS = (
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE settings (id TEXT PRIMARY KEY, version INTEGER NOT NULL, zipped_json BLOB NOT NULL);
    CREATE TABLE designs (id TEXT PRIMARY KEY, settings_ids TEXT NOT NULL);
    CREATE TABLE snapshots (name TEXT PRIMARY KEY, design_id TEXT NOT NULL, created TEXT NOT NULL);
    CREATE TABLE unsaved (
        visitor TEXT PRIMARY KEY, base_id TEXT NOT NULL, history TEXT NOT NULL, drafts TEXT NOT NULL
    );
    CREATE TABLE move_lists (id TEXT PRIMARY KEY, moves TEXT NOT NULL);
    CREATE TABLE playtests (
        id TEXT PRIMARY KEY, title TEXT NOT NULL, game TEXT NOT NULL, design_id TEXT NOT NULL,
        seed TEXT NOT NULL, first_number INTEGER NOT NULL, options TEXT NOT NULL, puzzles INTEGER NOT NULL,
        is_open INTEGER NOT NULL, created TEXT NOT NULL
    );
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY, playtest_id TEXT NOT NULL REFERENCES playtests, player TEXT NOT NULL,
        number INTEGER NOT NULL, status TEXT NOT NULL, summary TEXT NOT NULL, figures TEXT NOT NULL,
        rating INTEGER, comment TEXT NOT NULL, started TEXT NOT NULL,
        UNIQUE (playtest_id, player, number)
    );
    CREATE TABLE moves (
        run_id INTEGER NOT NULL REFERENCES runs, place INTEGER NOT NULL, move TEXT NOT NULL,
        seconds REAL NOT NULL, PRIMARY KEY (run_id, place)
    );
    """,
    # Each visitor's unsaved work becomes a working design. Any design stored so far may be in a link.
    """
    ALTER TABLE settings ADD COLUMN differs_from TEXT;
    ALTER TABLE designs ADD COLUMN is_linked INTEGER NOT NULL DEFAULT 1;
    CREATE TABLE working_designs (
        id TEXT PRIMARY KEY, visitor TEXT NOT NULL, name TEXT NOT NULL, is_from_link INTEGER NOT NULL,
        created TEXT NOT NULL, used TEXT NOT NULL
    );
    CREATE INDEX working_designs_by_visitor ON working_designs (visitor);
    CREATE TABLE steps (
        work_id TEXT NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL, words TEXT, games TEXT,
        undo INTEGER NOT NULL, redo INTEGER NOT NULL, time TEXT NOT NULL, design_id TEXT NOT NULL,
        base_id TEXT, PRIMARY KEY (work_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE drafts (
        work_id TEXT NOT NULL, editor TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (work_id, editor)
    );
    CREATE TABLE browsers (visitor TEXT PRIMARY KEY, work_id TEXT NOT NULL);

    INSERT INTO browsers SELECT visitor, lower(hex(randomblob(8))) FROM unsaved;
    INSERT INTO working_designs
        SELECT work_id, visitor, '', 0, moment, moment
        FROM browsers, (SELECT strftime('%Y-%m-%dT%H:%M:%S+00:00') AS moment);
    INSERT INTO steps
        SELECT work_id, key, CASE key WHEN 0 THEN 'start' ELSE 'edit' END,
            CASE key WHEN 0 THEN 'The start' END, NULL, key, 0, '', value, base_id
        FROM unsaved JOIN browsers USING (visitor), json_each(history);
    INSERT INTO drafts
        SELECT work_id, key, CASE type WHEN 'true' THEN type WHEN 'false' THEN type ELSE json_quote(value) END
        FROM unsaved JOIN browsers USING (visitor), json_each(unsaved.drafts);
    DROP TABLE unsaved;
    """,
    # Collections. Each line of their files is stored once, so a note on one day does not copy the year.
    """
    ALTER TABLE designs ADD COLUMN collection_ids TEXT NOT NULL DEFAULT '{}';
    CREATE TABLE collections (id TEXT PRIMARY KEY, line_ids TEXT NOT NULL);
    CREATE TABLE collection_lines (id TEXT PRIMARY KEY, zipped BLOB NOT NULL);
    CREATE TABLE daily_links (
        id TEXT PRIMARY KEY, work_id TEXT NOT NULL, name TEXT NOT NULL, collection_id TEXT NOT NULL,
        UNIQUE (work_id, name)
    );
    """,
    # Arms, players and events. An arm with no collection deals its puzzles from its design.
    """
    ALTER TABLE playtests ADD COLUMN collection TEXT NOT NULL DEFAULT '';
    ALTER TABLE playtests ADD COLUMN is_scripted INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE runs ADD COLUMN move_count INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE runs ADD COLUMN total_seconds REAL NOT NULL DEFAULT 0;
    ALTER TABLE runs ADD COLUMN last_seen TEXT NOT NULL DEFAULT '';
    ALTER TABLE runs ADD COLUMN is_stopped INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE arms (
        playtest_id TEXT NOT NULL, name TEXT NOT NULL, design_id TEXT NOT NULL, collection_id TEXT NOT NULL,
        PRIMARY KEY (playtest_id, name)
    );
    CREATE TABLE players (
        playtest_id TEXT NOT NULL, player TEXT NOT NULL, browser TEXT NOT NULL, sitting TEXT NOT NULL,
        arm TEXT NOT NULL, place INTEGER NOT NULL, UNIQUE (playtest_id, player)
    );
    CREATE INDEX players_by_browser ON players (browser);
    CREATE TABLE events (
        run_id INTEGER NOT NULL, move INTEGER NOT NULL, kind TEXT NOT NULL, detail TEXT NOT NULL, seconds REAL
    );
    CREATE INDEX events_by_run ON events (run_id);

    INSERT INTO arms SELECT id, 'A', design_id, '' FROM playtests;
    UPDATE runs SET last_seen = started,
        (move_count, total_seconds) = (SELECT count(*), total(seconds) FROM moves WHERE run_id = runs.id);
    INSERT INTO events SELECT run_id, place - 1, 'hint', '', NULL FROM moves WHERE move = 'hint';
    """,
    # Players who were shown a puzzle and never moved had no run. Its time is the last known before it.
    """
    INSERT OR IGNORE INTO runs
        (playtest_id, player, number, status, summary, figures, comment, started, last_seen)
    SELECT playtest_id, player, number, 'playing', '', '{}', '', seen, seen FROM (
        SELECT playtest_id, player, first_number + place - 1 AS number, coalesce(
            (SELECT max(last_seen) FROM runs WHERE playtest_id = playtests.id AND player = players.player),
            created
        ) AS seen
        FROM players JOIN playtests ON playtests.id = playtest_id
        WHERE place <= puzzles ORDER BY players.rowid
    );
    """,
    # Links hold their puzzles, and can be closed. A store in use may have signed view-only links about.
    """
    CREATE TABLE puzzles (
        id TEXT PRIMARY KEY, zipped BLOB NOT NULL, is_linked INTEGER NOT NULL, used TEXT NOT NULL
    );
    CREATE TABLE view_links (
        id TEXT PRIMARY KEY, shown TEXT NOT NULL, query TEXT NOT NULL, created TEXT NOT NULL,
        is_open INTEGER NOT NULL
    );

    INSERT INTO view_links SELECT 'signed', '', '', '', 1 FROM secrets WHERE name = 'signing';
    """,
    # A daily link is a playtest with a first day. `DailyStore` adds one for each link that there is.
    """
    ALTER TABLE playtests ADD COLUMN first_day TEXT NOT NULL DEFAULT '';
    ALTER TABLE playtests ADD COLUMN zone TEXT NOT NULL DEFAULT '';
    ALTER TABLE runs ADD COLUMN is_on_time INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX runs_by_number ON runs (playtest_id, number);
    """,
    "ALTER TABLE working_designs ADD COLUMN folder TEXT NOT NULL DEFAULT '';",
)
