-- People, chats and communities are keys such as 'discord:1234'. Times are Unix seconds.

CREATE TABLE editions (
    id INTEGER PRIMARY KEY,
    job TEXT NOT NULL,
    lang TEXT NOT NULL,
    engine TEXT NOT NULL,
    engine_version TEXT NOT NULL,
    pack_version TEXT NOT NULL,
    UNIQUE (job, lang, engine, engine_version, pack_version)
);

-- AUTOINCREMENT: ids stand in buttons, so a deleted one must never come to mean something else.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    event BLOB NOT NULL UNIQUE,
    created INTEGER NOT NULL,
    platform TEXT NOT NULL,
    chat TEXT,
    person TEXT,
    lender TEXT, -- whose text it is, when the person only pressed the button under it
    supplier TEXT NOT NULL CHECK (supplier IN ('person', 'bot')),
    input TEXT NOT NULL,
    edition INTEGER NOT NULL REFERENCES editions,
    seed INTEGER NOT NULL,
    details TEXT NOT NULL DEFAULT '{}',
    folded TEXT NOT NULL DEFAULT '',
    showing INTEGER NOT NULL DEFAULT 0,
    draft INTEGER NOT NULL DEFAULT 0
);
-- It holds the folded text too, so that a search of one history reads only neighbouring pages.
CREATE INDEX requests_by_person ON requests (person, id, draft, lender, folded) WHERE person IS NOT NULL;
CREATE INDEX requests_by_lender ON requests (lender) WHERE lender IS NOT NULL;
CREATE INDEX requests_by_age ON requests (draft, created) WHERE supplier = 'person';

CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    request INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
    place INTEGER NOT NULL,
    lines TEXT NOT NULL,
    marks TEXT NOT NULL,
    rhyme TEXT NOT NULL,
    score REAL NOT NULL,
    parts TEXT NOT NULL,
    source TEXT NOT NULL,
    community TEXT,
    audience INTEGER,
    day INTEGER NOT NULL,
    solo INTEGER NOT NULL DEFAULT 0,
    shown INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0,
    up INTEGER NOT NULL DEFAULT 0,
    down INTEGER NOT NULL DEFAULT 0,
    own INTEGER NOT NULL DEFAULT 0,
    merit REAL NOT NULL DEFAULT 0,
    UNIQUE (request, place)
);
CREATE INDEX results_by_merit ON results (audience, merit) WHERE merit > 0;
CREATE INDEX results_by_day ON results (audience, day, merit) WHERE merit > 0;
CREATE INDEX results_buried ON results (community, lines) WHERE removed OR up + own < down;
CREATE INDEX results_shown ON results (shown) WHERE shown;
CREATE INDEX results_rated ON results (shown) WHERE up OR down OR own;

CREATE TABLE audiences (
    chat TEXT NOT NULL,
    audience INTEGER NOT NULL,
    PRIMARY KEY (chat, audience)
) WITHOUT ROWID;

CREATE TABLE pool_offers (
    chat TEXT NOT NULL,
    other TEXT NOT NULL,
    PRIMARY KEY (chat, other)
) WITHOUT ROWID;

CREATE TABLE preferences (
    scope TEXT NOT NULL CHECK (scope IN ('person', 'community')),
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (scope, owner, name)
) WITHOUT ROWID;

CREATE TABLE events (
    event BLOB PRIMARY KEY,
    created INTEGER NOT NULL
) WITHOUT ROWID;

-- Erasures whose traces may still lie in the unused parts of the file.
CREATE TABLE unwiped (since INTEGER NOT NULL);

-- A vote is never updated: a change is a delete and an insert, so two triggers keep every count.
CREATE TABLE votes (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    person TEXT NOT NULL,
    value INTEGER NOT NULL CHECK (value IN (1, -1)),
    own INTEGER NOT NULL,
    edition INTEGER NOT NULL,
    created INTEGER NOT NULL,
    PRIMARY KEY (result, person)
) WITHOUT ROWID;
CREATE INDEX votes_by_person ON votes (person, own, value);

-- Each person's votes in a slice (an edition, or a week)...
CREATE TABLE tallies (
    person TEXT NOT NULL,
    axis TEXT NOT NULL,
    slice INTEGER NOT NULL,
    own INTEGER NOT NULL,
    up INTEGER NOT NULL,
    n INTEGER NOT NULL,
    PRIMARY KEY (person, axis, slice, own)
) WITHOUT ROWID;

-- ...and their sums over people, which give an interval clustered by rater without reading a vote.
CREATE TABLE moments (
    axis TEXT NOT NULL,
    slice INTEGER NOT NULL,
    own INTEGER NOT NULL,
    raters INTEGER NOT NULL,
    up INTEGER NOT NULL,
    n INTEGER NOT NULL,
    up_up INTEGER NOT NULL,
    up_n INTEGER NOT NULL,
    n_n INTEGER NOT NULL,
    PRIMARY KEY (axis, slice, own)
) WITHOUT ROWID;

-- Inserting into this view is the procedure that both vote triggers call.
CREATE VIEW count_vote (result, person, value, own, edition, created, step) AS SELECT 0, 0, 0, 0, 0, 0, 0;
CREATE TRIGGER count_vote_body INSTEAD OF INSERT ON count_vote BEGIN
    UPDATE results SET
        up = up + new.step * (NOT new.own AND new.value > 0),
        down = down + new.step * (NOT new.own AND new.value < 0),
        own = own + new.step * new.own * new.value
    WHERE id = new.result;
    INSERT INTO tallies VALUES
        (new.person, 'edition', new.edition, new.own, new.step * (new.value > 0), new.step),
        (new.person, 'week', (new.created / 86400 + 3) / 7, new.own, new.step * (new.value > 0), new.step)
    ON CONFLICT (person, axis, slice, own) DO UPDATE SET up = up + excluded.up, n = n + excluded.n;
END;
CREATE TRIGGER vote_cast AFTER INSERT ON votes BEGIN
    INSERT INTO count_vote VALUES (new.result, new.person, new.value, new.own, new.edition, new.created, 1);
END;
CREATE TRIGGER vote_withdrawn AFTER DELETE ON votes BEGIN
    INSERT INTO count_vote VALUES (old.result, old.person, old.value, old.own, old.edition, old.created, -1);
END;

CREATE TRIGGER tally_started AFTER INSERT ON tallies BEGIN
    INSERT INTO moments VALUES (new.axis, new.slice, new.own, 1, new.up, 1, new.up, new.up, 1)
    ON CONFLICT (axis, slice, own) DO UPDATE SET
        raters = raters + 1, up = up + new.up, n = n + 1,
        up_up = up_up + new.up, up_n = up_n + new.up, n_n = n_n + 1;
END;
CREATE TRIGGER tally_changed AFTER UPDATE ON tallies BEGIN
    UPDATE moments SET
        raters = raters - (new.n = 0), up = up + new.up - old.up, n = n + new.n - old.n,
        up_up = up_up + new.up * new.up - old.up * old.up,
        up_n = up_n + new.up * new.n - old.up * old.n,
        n_n = n_n + new.n * new.n - old.n * old.n
    WHERE axis = new.axis AND slice = new.slice AND own = new.own;
    DELETE FROM tallies
    WHERE new.n = 0 AND person = new.person AND axis = new.axis AND slice = new.slice AND own = new.own;
END;

-- Blind items. Their results always come from the bot's own inputs.
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lang TEXT NOT NULL,
    question TEXT NOT NULL,
    subject BLOB NOT NULL,
    first INTEGER NOT NULL REFERENCES results,
    second INTEGER REFERENCES results,
    first_edition INTEGER NOT NULL,
    second_edition INTEGER,
    paper INTEGER NOT NULL,
    wanted INTEGER NOT NULL
);
CREATE INDEX items_open ON items (lang, wanted) WHERE wanted > 0;
CREATE INDEX items_by_subject ON items (subject);
CREATE INDEX items_by_first ON items (first);
CREATE INDEX items_by_second ON items (second);

CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL REFERENCES items,
    person TEXT NOT NULL,
    subject BLOB NOT NULL,
    swapped INTEGER NOT NULL,
    shown_at INTEGER NOT NULL,
    answer TEXT,
    answered_at INTEGER,
    UNIQUE (person, subject)
);
