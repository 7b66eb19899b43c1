--
-- PostgreSQL database dump
--

\restrict gSwsti2igM1QuW8DDxE9RMNCvHueHVLccorRnmaAt87ghPlTnLkCPMxOEHUkvwl

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: audience_members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audience_members (
    batch_id integer NOT NULL,
    number integer NOT NULL,
    account_id bigint NOT NULL
);


--
-- Name: audiences; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audiences (
    batch_id integer NOT NULL,
    number integer NOT NULL,
    input text NOT NULL,
    name text NOT NULL,
    size bigint NOT NULL
);


--
-- Name: audit_candidates; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit_candidates (
    batch_id integer NOT NULL,
    number integer NOT NULL,
    account_id bigint NOT NULL,
    turn integer NOT NULL
);


--
-- Name: audit_pages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.audit_pages (
    batch_id integer NOT NULL,
    audit integer NOT NULL,
    input text NOT NULL,
    account_id bigint,
    community_id bigint,
    title text,
    posts json,
    missing json,
    calls_for_lists integer,
    rounds integer NOT NULL
);


--
-- Name: batch_spending; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batch_spending (
    batch_id integer NOT NULL,
    method text NOT NULL,
    calls bigint NOT NULL,
    settled bigint NOT NULL
);


--
-- Name: batches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.batches (
    id integer NOT NULL,
    title text NOT NULL,
    fingerprint text NOT NULL,
    request_key text,
    queued boolean NOT NULL,
    approved boolean NOT NULL,
    population bigint,
    state text NOT NULL,
    stage text NOT NULL,
    crawler_id text,
    newest_id bigint,
    fresh_after double precision NOT NULL,
    created_at double precision NOT NULL,
    finished_at double precision,
    waiting_for text,
    resumes_at double precision,
    reached_turn bigint NOT NULL,
    summary json,
    unlisted integer NOT NULL,
    pending integer NOT NULL,
    crawled integer NOT NULL,
    done integer NOT NULL,
    failed integer NOT NULL,
    newest_long_id bigint,
    options json DEFAULT '{}'::json NOT NULL,
    budget_month text,
    calls_allowed bigint,
    calls_needed bigint,
    data_from double precision,
    data_until double precision,
    origin_id integer,
    stored_only boolean
);


--
-- Name: batches_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.batches_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: batches_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.batches_id_seq OWNED BY public.batches.id;


--
-- Name: counters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.counters (
    profile_id bigint NOT NULL,
    friends integer,
    subscriptions integer,
    albums integer,
    overview_at double precision,
    photos integer,
    photos_at double precision,
    posts integer,
    posts_at double precision,
    groups integer,
    groups_at double precision
);


--
-- Name: crawler_tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.crawler_tokens (
    crawler_id text NOT NULL,
    fingerprint text NOT NULL,
    usable boolean NOT NULL
);


--
-- Name: crawlers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.crawlers (
    id text NOT NULL,
    expires_at double precision NOT NULL,
    starved_at double precision,
    pace double precision,
    answered_at double precision,
    unanswered_since double precision
);


--
-- Name: current_scores; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.current_scores (
    account_id bigint NOT NULL,
    depth text NOT NULL,
    evidence text NOT NULL,
    newest_id bigint NOT NULL,
    crawled_at double precision NOT NULL,
    read_at double precision NOT NULL,
    scorer text,
    verdict text NOT NULL,
    probability double precision,
    reason text NOT NULL,
    friends integer,
    model text NOT NULL,
    newest_long_id bigint
);


--
-- Name: entries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.entries (
    batch_id integer NOT NULL,
    "position" bigint NOT NULL,
    input text NOT NULL,
    account_id bigint,
    audience text,
    audience_size integer,
    audience_wanted integer,
    places_listed integer,
    state text NOT NULL,
    turn bigint NOT NULL,
    crawler_id text,
    evidence text,
    crawled_at double precision,
    failed_at double precision,
    verdict text,
    probability double precision,
    reason text,
    friends integer,
    rebuilt boolean,
    unusual boolean,
    model text,
    probability_alone double precision,
    added text,
    suspect_group integer,
    probability_without_labels double precision
);


--
-- Name: facts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.facts (
    name text NOT NULL,
    value text NOT NULL,
    noted_at double precision NOT NULL
);


--
-- Name: features; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.features (
    account_id bigint NOT NULL,
    feature_set text NOT NULL,
    vector bytea NOT NULL
);


--
-- Name: friend_lists; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.friend_lists (
    account_id bigint NOT NULL,
    refusal text,
    segment integer,
    slot integer,
    fetched_at double precision NOT NULL,
    length integer NOT NULL,
    stored_at double precision,
    changed_at double precision,
    friend_ids bytea NOT NULL,
    friend_data bytea
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    key text NOT NULL,
    kind text NOT NULL,
    run_id integer,
    arguments json NOT NULL,
    offer_at double precision NOT NULL,
    taken_until double precision NOT NULL,
    failures integer NOT NULL,
    error text,
    failed_at double precision
);


--
-- Name: labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.labels (
    account_id bigint NOT NULL,
    is_bot boolean NOT NULL,
    group_name text,
    quality text,
    labelled_at double precision NOT NULL
);


--
-- Name: learned_caps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.learned_caps (
    method text NOT NULL,
    calls integer NOT NULL
);


--
-- Name: likes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.likes (
    account_id bigint NOT NULL,
    item text NOT NULL,
    fetched_at double precision NOT NULL
);


--
-- Name: list_buckets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.list_buckets (
    key bigint NOT NULL,
    entries bytea NOT NULL
);


--
-- Name: list_segments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.list_segments (
    id integer NOT NULL,
    slots integer NOT NULL
);


--
-- Name: list_segments_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.list_segments_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: list_segments_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.list_segments_id_seq OWNED BY public.list_segments.id;


--
-- Name: monthly_spending; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.monthly_spending (
    month text NOT NULL,
    calls bigint NOT NULL
);


--
-- Name: own_facts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.own_facts (
    account_id bigint NOT NULL,
    status boolean,
    city boolean,
    occupation boolean,
    site boolean,
    fetched_at double precision NOT NULL
);


--
-- Name: pauses; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pauses (
    subject text NOT NULL,
    method text NOT NULL,
    cause text NOT NULL,
    until double precision NOT NULL,
    rests integer DEFAULT 0 NOT NULL
);


--
-- Name: profiles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.profiles (
    id bigint NOT NULL,
    state smallint NOT NULL,
    followers integer,
    fetched_at double precision NOT NULL,
    changed_at double precision
);


--
-- Name: recent_replies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.recent_replies (
    fingerprint text NOT NULL,
    minute bigint NOT NULL,
    requests integer NOT NULL,
    failed integer NOT NULL
);


--
-- Name: recent_spending; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.recent_spending (
    owner text NOT NULL,
    method text NOT NULL,
    minute bigint NOT NULL,
    calls integer NOT NULL
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id integer NOT NULL,
    night text,
    model text,
    started_at double precision NOT NULL,
    planned_at double precision,
    finished_at double precision,
    scored integer NOT NULL
);


--
-- Name: runs_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.runs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: runs_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.runs_id_seq OWNED BY public.runs.id;


--
-- Name: score_history; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.score_history (
    account_id bigint NOT NULL,
    scored_at double precision NOT NULL,
    depth text NOT NULL,
    model text NOT NULL,
    verdict text NOT NULL,
    probability double precision
);


--
-- Name: sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sessions (
    digest text NOT NULL,
    expires_at double precision NOT NULL
);


--
-- Name: shortfalls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.shortfalls (
    batch_id integer NOT NULL,
    audience text NOT NULL,
    place bigint NOT NULL,
    wanted bigint NOT NULL,
    missing bigint NOT NULL,
    why_nobody text
);


--
-- Name: supplied_lists; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.supplied_lists (
    batch_id integer NOT NULL,
    account_id bigint NOT NULL,
    fetched_at double precision NOT NULL,
    length integer NOT NULL,
    stored_at double precision,
    changed_at double precision,
    friend_ids bytea NOT NULL,
    friend_data bytea
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    fingerprint text NOT NULL,
    is_service boolean NOT NULL,
    label text NOT NULL,
    owner text,
    sealed text,
    crawler_id text
);


--
-- Name: walls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.walls (
    account_id bigint NOT NULL,
    posts json NOT NULL,
    fetched_at double precision NOT NULL
);


--
-- Name: watch_checks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.watch_checks (
    id integer NOT NULL,
    watch_id integer NOT NULL,
    night text,
    batch_id integer,
    started_at double precision NOT NULL,
    finished_at double precision,
    calls integer NOT NULL,
    problem text,
    size bigint,
    listed bigint,
    came integer,
    "left" integer,
    partial boolean,
    judged integer,
    bot_share double precision,
    usual_share double precision,
    wave boolean,
    alert_id text,
    delivered_at double precision,
    dismissed_at double precision
);


--
-- Name: watch_checks_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.watch_checks_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: watch_checks_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.watch_checks_id_seq OWNED BY public.watch_checks.id;


--
-- Name: watched_members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.watched_members (
    watch_id integer NOT NULL,
    account_id bigint NOT NULL
);


--
-- Name: watches; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.watches (
    id integer NOT NULL,
    page text NOT NULL,
    audience text,
    calls_a_night integer NOT NULL,
    size bigint,
    calls_given boolean
);


--
-- Name: watches_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.watches_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: watches_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.watches_id_seq OWNED BY public.watches.id;


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    id text NOT NULL,
    seen_at double precision NOT NULL
);


--
-- Name: batches id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches ALTER COLUMN id SET DEFAULT nextval('public.batches_id_seq'::regclass);


--
-- Name: list_segments id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.list_segments ALTER COLUMN id SET DEFAULT nextval('public.list_segments_id_seq'::regclass);


--
-- Name: runs id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs ALTER COLUMN id SET DEFAULT nextval('public.runs_id_seq'::regclass);


--
-- Name: watch_checks id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watch_checks ALTER COLUMN id SET DEFAULT nextval('public.watch_checks_id_seq'::regclass);


--
-- Name: watches id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watches ALTER COLUMN id SET DEFAULT nextval('public.watches_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0015
\.


--
-- Data for Name: audience_members; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audience_members (batch_id, number, account_id) FROM stdin;
1	-1	6
1	-1	458945102
1	0	588119554
1	0	371425929
1	0	45461310
1	0	101995621
1	0	820126175
1	0	625054240
1	0	339709512
1	0	242725806
1	0	229555763
1	0	351854744
1	0	172827221
1	0	538587088
1	0	13081662
1	0	719327240
1	0	835158106
1	0	1033310817
1	0	55843954
1	0	877450061
1	0	799269208
1	0	444044104
2	0	856110494
2	0	785723102
2	0	877450061
2	0	172827221
2	0	1005311208
2	0	776914945
2	0	625054240
2	0	719327240
2	0	45461310
2	0	1011771375
2	0	339709512
2	0	842437534
2	0	734023796
2	0	1008044454
2	0	101995621
2	0	871357288
2	0	643441903
2	0	371425929
2	0	665194448
2	0	591821653
2	0	886711653
2	0	588119554
2	0	723420524
2	0	1006882490
2	0	229555763
2	0	798196427
2	0	351854744
2	0	820126175
2	0	1031206241
2	0	242725806
2	4	856110494
2	4	785723102
2	4	1033310817
2	4	877450061
2	4	1005311208
2	4	776914945
2	4	719327240
2	4	1011771375
2	4	842437534
2	4	734023796
2	4	1032158559
2	4	1008044454
2	4	871357288
2	4	643441903
2	4	665194448
2	4	591821653
2	4	886711653
2	4	723420524
2	4	1006882490
2	4	798196427
2	4	820126175
2	4	1031206241
2	5	591821653
2	6	260106657
2	6	172827221
2	6	835158106
2	6	625054240
2	6	70319351
2	6	45461310
2	6	13081662
2	6	339709512
2	6	89737597
2	6	101995621
2	6	635832135
2	6	371425929
2	6	799269208
2	6	538587088
2	6	588119554
2	6	55843954
2	6	229555763
2	6	351854744
2	6	444044104
2	6	242725806
2	1	856110494
2	1	260106657
2	1	785723102
2	1	1033310817
2	1	877450061
2	1	172827221
2	1	1005311208
2	1	835158106
2	1	776914945
2	1	625054240
2	1	719327240
2	1	70319351
2	1	45461310
2	1	13081662
2	1	1011771375
2	1	339709512
2	1	842437534
2	1	89737597
2	1	734023796
2	1	1032158559
2	1	1008044454
2	1	101995621
2	1	871357288
2	1	635832135
2	1	643441903
2	1	371425929
2	1	665194448
2	1	799269208
2	1	591821653
2	1	538587088
2	1	886711653
2	1	588119554
2	1	723420524
2	1	55843954
2	1	1006882490
2	1	229555763
2	1	798196427
2	1	351854744
2	1	820126175
2	1	444044104
2	1	1031206241
2	1	242725806
2	2	591821653
4	-1	591821653
4	-1	643441903
4	-1	665194448
4	-1	719327240
4	-1	723420524
4	-1	734023796
4	-1	776914945
4	-1	785723102
4	-1	798196427
4	-1	820126175
4	-1	842437534
4	-1	856110494
4	-1	871357288
4	-1	877450061
4	-1	886711653
4	-1	1005311208
4	-1	1006882490
4	-1	1008044454
4	-1	1011771375
4	-1	1031206241
4	-1	1032158559
4	-1	1033310817
4	-1	1035196394
4	-1	1039624639
4	-1	1040627769
5	0	229555763
5	0	508594282
5	0	799269208
5	0	835158106
5	0	625054240
5	0	538587088
5	0	260106657
5	0	399001577
5	0	70319351
5	0	89737597
5	0	358871861
5	0	351854744
5	0	339709512
5	0	635832135
5	0	567309302
5	0	172827221
5	0	13081662
5	0	242725806
5	0	55843954
5	0	288877763
5	0	45461310
5	0	588119554
5	0	444044104
5	0	371425929
5	0	101995621
\.


--
-- Data for Name: audiences; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audiences (batch_id, number, input, name, size) FROM stdin;
1	-1			2
1	0	photo123_1	photo123_1	20
2	5	wall-9_2:comments	wall-9_2:comments	1
2	0	padded	club9	30
2	4	wall-9_2	wall-9_2	22
2	6	wall-9_1	wall-9_1	20
2	1	club9/likers	club9/likers	42
2	2	club9/commenters	club9/commenters	1
4	-1			25
5	0	honest	club10	25
\.


--
-- Data for Name: audit_candidates; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit_candidates (batch_id, number, account_id, turn) FROM stdin;
2	0	45461310	12
2	0	101995621	21
2	0	172827221	5
2	0	229555763	35
2	0	242725806	41
2	0	339709512	15
2	0	351854744	37
2	0	371425929	25
2	0	588119554	31
2	0	591821653	28
2	0	625054240	9
2	0	643441903	24
2	0	665194448	26
2	0	719327240	10
2	0	723420524	32
2	0	734023796	18
2	0	776914945	8
2	0	785723102	2
2	0	798196427	36
2	0	820126175	38
2	0	842437534	16
2	0	856110494	0
2	0	871357288	22
2	0	877450061	4
2	0	886711653	30
2	0	1005311208	6
2	0	1006882490	34
2	0	1008044454	20
2	0	1011771375	14
2	0	1031206241	40
2	4	591821653	28
2	4	643441903	24
2	4	665194448	26
2	4	719327240	10
2	4	723420524	32
2	4	734023796	18
2	4	776914945	8
2	4	785723102	2
2	4	798196427	36
2	4	820126175	38
2	4	842437534	16
2	4	856110494	0
2	4	871357288	22
2	4	877450061	4
2	4	886711653	30
2	4	1005311208	6
2	4	1006882490	34
2	4	1008044454	20
2	4	1011771375	14
2	4	1031206241	40
2	4	1032158559	19
2	4	1033310817	3
2	5	591821653	28
2	6	13081662	13
2	6	45461310	12
2	6	55843954	33
2	6	70319351	11
2	6	89737597	17
2	6	101995621	21
2	6	172827221	5
2	6	229555763	35
2	6	242725806	41
2	6	260106657	1
2	6	339709512	15
2	6	351854744	37
2	6	371425929	25
2	6	444044104	39
2	6	538587088	29
2	6	588119554	31
2	6	625054240	9
2	6	635832135	23
2	6	799269208	27
2	6	835158106	7
2	1	13081662	13
2	1	45461310	12
2	1	55843954	33
2	1	70319351	11
2	1	89737597	17
2	1	101995621	21
2	1	172827221	5
2	1	229555763	35
2	1	242725806	41
2	1	260106657	1
2	1	339709512	15
2	1	351854744	37
2	1	371425929	25
2	1	444044104	39
2	1	538587088	29
2	1	588119554	31
2	1	591821653	28
2	1	625054240	9
2	1	635832135	23
2	1	643441903	24
2	1	665194448	26
2	1	719327240	10
2	1	723420524	32
2	1	734023796	18
2	1	776914945	8
2	1	785723102	2
2	1	798196427	36
2	1	799269208	27
2	1	820126175	38
2	1	835158106	7
2	1	842437534	16
2	1	856110494	0
2	1	871357288	22
2	1	877450061	4
2	1	886711653	30
2	1	1005311208	6
2	1	1006882490	34
2	1	1008044454	20
2	1	1011771375	14
2	1	1031206241	40
2	1	1032158559	19
2	1	1033310817	3
2	2	591821653	28
5	0	13081662	16
5	0	45461310	20
5	0	55843954	18
5	0	70319351	8
5	0	89737597	9
5	0	101995621	24
5	0	172827221	15
5	0	229555763	0
5	0	242725806	17
5	0	260106657	6
5	0	288877763	19
5	0	339709512	12
5	0	351854744	11
5	0	358871861	10
5	0	371425929	23
5	0	399001577	7
5	0	444044104	22
5	0	508594282	1
5	0	538587088	5
5	0	567309302	14
5	0	588119554	21
5	0	625054240	4
5	0	635832135	13
5	0	799269208	2
5	0	835158106	3
\.


--
-- Data for Name: audit_pages; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.audit_pages (batch_id, audit, input, account_id, community_id, title, posts, missing, calls_for_lists, rounds) FROM stdin;
2	2	padded	\N	9	Padded	[{"id": 2, "date": 1790172800, "likes": 22, "comments": 1, "reposts": 0, "views": null, "is_advert": false, "not_following": 0.0909}, {"id": 1, "date": 1790086400, "likes": 20, "comments": 0, "reposts": 0, "views": 500, "is_advert": false, "not_following": 0.5}]	{}	186	2
5	5	honest	\N	10	Honest	[]	{}	91	1
\.


--
-- Data for Name: batch_spending; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batch_spending (batch_id, method, calls, settled) FROM stdin;
1	groups.getById	2	0
1	likes.getList	3	0
1	friends.get	17	16
1	users.get	11	5
2	groups.getById	2	0
2	wall.get	1	0
2	wall.getComments	1	0
2	groups.getMembers	2	0
2	likes.getList	4	0
2	friends.get	15	15
2	users.get	6	2
4	groups.getMembers	1	0
4	friends.get	2	2
4	users.get	2	2
5	groups.getById	2	0
5	wall.get	1	0
5	groups.getMembers	2	0
5	users.get	4	0
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.batches (id, title, fingerprint, request_key, queued, approved, population, state, stage, crawler_id, newest_id, fresh_after, created_at, finished_at, waiting_for, resumes_at, reached_turn, summary, unlisted, pending, crawled, done, failed, newest_long_id, options, budget_month, calls_allowed, calls_needed, data_from, data_until, origin_id, stored_only) FROM stdin;
5	honest	c74a3176ecd5c277814ffd7fa8346856	\N	t	f	25	done	crawling	\N	1131000000	1796584097.2362018	1799176097.2362018	1799176109.7493775	\N	\N	-1	{"model": "forest-quick-19080d4d", "model_source": null, "model_facts": {"name": "forest-quick-19080d4d", "figures": {"roc_auc": 0.9316, "bots_called_bots": 0.5683, "bots_called_humans": 0.0344, "humans_called_bots": 0.0178, "humans_called_humans": 0.5706}, "on_strangers": true, "training": {"source": "MKVK2021, development split", "credit": "MKVK2021 by Kolomeets, Tushkanova, Levshun and Chechulin, MIT licence, from the GitHub repository guardeec/datasets", "bots": 962, "humans": 1811}, "typical": {"human": {"id_age": [0.218, 0.09121, 0.09074, 0.0939, 0.09912, 0.07664, 0.06323, 0.05377, 0.04852, 0.04243, 0.03223, 0.0191, 0.01381, 0.01273, 0.01251, 0.00981, 0.00938, 0.00678, 0.00442, 0.00167], "followers": [0.00064, 0.00259, 0.00844, 0.02526, 0.09354, 0.28433, 0.37415, 0.12822, 0.06641, 0.01643], "first_digits": [0.26947, 0.18667, 0.1403, 0.10854, 0.08653, 0.06827, 0.05482, 0.04426, 0.04116]}, "bot": {"id_age": [0.07109, 0.04773, 0.05487, 0.05677, 0.06429, 0.05682, 0.05508, 0.05604, 0.06284, 0.06746, 0.06237, 0.06367, 0.0258, 0.02741, 0.03402, 0.03687, 0.05633, 0.05409, 0.03185, 0.0146], "followers": [0.00017, 0.00278, 0.00818, 0.02648, 0.09006, 0.19531, 0.25159, 0.19732, 0.17781, 0.0503], "first_digits": [0.29649, 0.1706, 0.13034, 0.09909, 0.08232, 0.06959, 0.05916, 0.04744, 0.04497]}}}, "base_rate": 0.34691669671835557, "labels": {"bots": 1, "humans": 1, "latest_at": 1799176085.7474482}, "scorer": "forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19", "first_look": false, "audiences": [{"audience": "club10", "input": "honest", "of": "accounts", "size": 25, "accounts": 0, "deleted": 0, "banned": 0}], "judged": 0, "verdicts": {}, "unscored": {}, "bars": [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}], "scored": 0, "by_lists": 0, "rebuilt": 0, "warnings": [], "friends": {"shares": {}, "accounts": 0, "suspects": 0, "more_suspects": false, "groups": [], "traits": []}}	0	25	0	0	0	200006290016	{"depth": "quick", "sample_size": null, "reposts": false, "comments": false, "followers": true, "with_posts": false, "fresh": false, "model": null, "base_rate": null, "most_calls": 100, "is_page": true, "depth_given": false}	2027-01	100	\N	\N	\N	\N	\N
1	photo123_1, 6 and 2 more	c18eba328213f40f741c134404186e83	\N	f	t	\N	done	scoring	\N	1131000000	1796584080.802178	1799176080.802178	1799176081.4827464	\N	\N	8882371911834877079	{"model": "forest-quick-19080d4d", "model_source": null, "model_facts": {"name": "forest-quick-19080d4d", "figures": {"roc_auc": 0.9316, "bots_called_bots": 0.5683, "bots_called_humans": 0.0344, "humans_called_bots": 0.0178, "humans_called_humans": 0.5706}, "on_strangers": true, "training": {"source": "MKVK2021, development split", "credit": "MKVK2021 by Kolomeets, Tushkanova, Levshun and Chechulin, MIT licence, from the GitHub repository guardeec/datasets", "bots": 962, "humans": 1811}, "typical": {"human": {"id_age": [0.218, 0.09121, 0.09074, 0.0939, 0.09912, 0.07664, 0.06323, 0.05377, 0.04852, 0.04243, 0.03223, 0.0191, 0.01381, 0.01273, 0.01251, 0.00981, 0.00938, 0.00678, 0.00442, 0.00167], "followers": [0.00064, 0.00259, 0.00844, 0.02526, 0.09354, 0.28433, 0.37415, 0.12822, 0.06641, 0.01643], "first_digits": [0.26947, 0.18667, 0.1403, 0.10854, 0.08653, 0.06827, 0.05482, 0.04426, 0.04116]}, "bot": {"id_age": [0.07109, 0.04773, 0.05487, 0.05677, 0.06429, 0.05682, 0.05508, 0.05604, 0.06284, 0.06746, 0.06237, 0.06367, 0.0258, 0.02741, 0.03402, 0.03687, 0.05633, 0.05409, 0.03185, 0.0146], "followers": [0.00017, 0.00278, 0.00818, 0.02648, 0.09006, 0.19531, 0.25159, 0.19732, 0.17781, 0.0503], "first_digits": [0.29649, 0.1706, 0.13034, 0.09909, 0.08232, 0.06959, 0.05916, 0.04744, 0.04497]}}}, "base_rate": 0.34691669671835557, "labels": {"bots": 0, "humans": 0, "latest_at": null}, "scorer": "forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 ", "first_look": false, "audiences": [{"audience": "", "input": "", "of": "accounts", "size": 2, "accounts": 2, "deleted": 1, "banned": 0}, {"audience": "photo123_1", "input": "photo123_1", "of": "likes", "size": 20, "accounts": 20, "deleted": 0, "banned": 0, "bot_share": 0.1956, "bot_share_low": 0.0189, "bot_share_high": 0.3687, "familiar_low": 0.0712, "familiar_high": 0.323}], "judged": 23, "verdicts": {"likely_bot": 1, "likely_human": 13, "uncertain": 7, "unscored": 2}, "unscored": {"deleted": 1, "not an account": 1}, "bars": [{"likely_human": 8}, {"likely_human": 2}, {"likely_human": 1}, {"likely_human": 2}, {}, {}, {"uncertain": 3}, {}, {}, {}, {}, {"uncertain": 1}, {}, {}, {}, {}, {"uncertain": 1}, {"uncertain": 2}, {}, {"likely_bot": 1}], "scored": 21, "by_lists": 15, "rebuilt": 0, "warnings": [], "friends": {"shares": {"id_age": [0.19052, 0.11554, 0.0899, 0.07652, 0.07276, 0.07363, 0.04251, 0.04224, 0.04908, 0.04535, 0.02598, 0.02254, 0.02161, 0.02186, 0.01557, 0.01499, 0.01594, 0.01744, 0.01737, 0.02866], "followers": [0.00074, 0.0, 0.00248, 0.00504, 0.0518, 0.32364, 0.43337, 0.09421, 0.07034, 0.01837], "first_digits": [0.26376, 0.17711, 0.14008, 0.14014, 0.0729, 0.11043, 0.03629, 0.03105, 0.02823]}, "accounts": 15, "suspects": 2, "more_suspects": false, "groups": [], "traits": [[14, {"age of friends' accounts": 1.6038636625382692, "closed or deactivated friends": 0.2007507990480798, "friends who registered together": 1.007011156339957, "friends' own friends and followers": 1.1053080582776835, "length of the list": 0.04747095427525545}, null]]}}	0	0	0	23	0	200006290016	{"depth": "quick", "sample_size": null, "reposts": false, "comments": false, "followers": false, "with_posts": false, "fresh": false, "model": null, "base_rate": null, "most_calls": null, "is_page": false, "depth_given": true}	\N	\N	\N	1799176081.1146436	1799176081.1705172	\N	\N
4	Newcomers of @growing, 2027-01-05	dfbb496204ecccc61844452fdf04327f	\N	t	f	\N	done	scoring	\N	1131000000	1796584094.2215896	1799176094.2215896	1799176095.1579406	\N	\N	9201973551449814252	{"model": "forest-quick-19080d4d", "model_source": null, "model_facts": {"name": "forest-quick-19080d4d", "figures": {"roc_auc": 0.9316, "bots_called_bots": 0.5683, "bots_called_humans": 0.0344, "humans_called_bots": 0.0178, "humans_called_humans": 0.5706}, "on_strangers": true, "training": {"source": "MKVK2021, development split", "credit": "MKVK2021 by Kolomeets, Tushkanova, Levshun and Chechulin, MIT licence, from the GitHub repository guardeec/datasets", "bots": 962, "humans": 1811}, "typical": {"human": {"id_age": [0.218, 0.09121, 0.09074, 0.0939, 0.09912, 0.07664, 0.06323, 0.05377, 0.04852, 0.04243, 0.03223, 0.0191, 0.01381, 0.01273, 0.01251, 0.00981, 0.00938, 0.00678, 0.00442, 0.00167], "followers": [0.00064, 0.00259, 0.00844, 0.02526, 0.09354, 0.28433, 0.37415, 0.12822, 0.06641, 0.01643], "first_digits": [0.26947, 0.18667, 0.1403, 0.10854, 0.08653, 0.06827, 0.05482, 0.04426, 0.04116]}, "bot": {"id_age": [0.07109, 0.04773, 0.05487, 0.05677, 0.06429, 0.05682, 0.05508, 0.05604, 0.06284, 0.06746, 0.06237, 0.06367, 0.0258, 0.02741, 0.03402, 0.03687, 0.05633, 0.05409, 0.03185, 0.0146], "followers": [0.00017, 0.00278, 0.00818, 0.02648, 0.09006, 0.19531, 0.25159, 0.19732, 0.17781, 0.0503], "first_digits": [0.29649, 0.1706, 0.13034, 0.09909, 0.08232, 0.06959, 0.05916, 0.04744, 0.04497]}}}, "base_rate": 0.34691669671835557, "labels": {"bots": 1, "humans": 1, "latest_at": 1799176085.7474482}, "scorer": "forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19", "first_look": false, "audiences": [{"audience": "", "input": "", "of": "accounts", "size": 25, "accounts": 25, "deleted": 0, "banned": 1, "bot_share": 0.9992, "bot_share_low": 0.8107, "bot_share_high": 1.0, "familiar_low": 0.8108, "familiar_high": 1.0}], "judged": 25, "verdicts": {"likely_bot": 23, "uncertain": 1, "unscored": 1}, "unscored": {"banned": 1}, "bars": [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {"uncertain": 1}, {"likely_bot": 1}, {"likely_bot": 22}], "scored": 24, "by_lists": 14, "rebuilt": 3, "warnings": [], "friends": {"shares": {"id_age": [0.00185, 0.00498, 0.00533, 0.00741, 0.01035, 0.01371, 0.01957, 0.02551, 0.0344, 0.02472, 0.03285, 0.04278, 0.04439, 0.06193, 0.08433, 0.08704, 0.10677, 0.1117, 0.12465, 0.15572], "followers": [0.00027, 0.00252, 0.01261, 0.01227, 0.09574, 0.24531, 0.21421, 0.11937, 0.21269, 0.08502], "first_digits": [0.30687, 0.15775, 0.1262, 0.12227, 0.08942, 0.049, 0.04994, 0.05678, 0.04177]}, "accounts": 14, "suspects": 14, "more_suspects": false, "groups": [[46.13333333333333, 0.46849865951742625], [14.166666666666666, 0.24662162162162163], [9.833333333333334, 0.21940928270042195]], "traits": [[77309411328, {"age of friends' accounts": 1.5061568054587036, "closed or deactivated friends": 0.38459655963226363, "friends who registered together": 0.6918300988989443, "friends' own friends and followers": 1.5097208044231007, "length of the list": -0.04074227146923481}, null], [64424509440, {"age of friends' accounts": 1.6342101541785978, "closed or deactivated friends": 0.24153658247178472, "friends who registered together": 0.9361094992107484, "friends' own friends and followers": 0.9109278368105165, "length of the list": -0.04293234156180581}, null], [98784247808, {"age of friends' accounts": 1.651432267549767, "closed or deactivated friends": 0.3004387292784324, "friends who registered together": 0.17940655826585317, "friends' own friends and followers": 1.2628118057684974, "length of the list": 0.06425984166172868}, null], [34359738368, {"age of friends' accounts": 1.0367589514973292, "closed or deactivated friends": 0.3586348615479254, "friends who registered together": 0.642368134025107, "friends' own friends and followers": 1.0545195465718882, "length of the list": 0.06208204560913179}, null], [103079215104, {"age of friends' accounts": 1.2820091503784228, "closed or deactivated friends": 0.3672053033035046, "friends who registered together": 0.6906332953077321, "friends' own friends and followers": 0.7224464223897329, "length of the list": 0.03891414584113733}, null], [60129542144, {"age of friends' accounts": 2.1129432772531316, "closed or deactivated friends": 0.18764286762253488, "friends who registered together": 0.2687222492001941, "friends' own friends and followers": 1.5300671008938824, "length of the list": 0.005245935774165971}, null], [81604378624, {"age of friends' accounts": 0.8730142438370425, "closed or deactivated friends": 0.24500723402047034, "friends who registered together": 0.5677856507603358, "friends' own friends and followers": 1.1507659586158479, "length of the list": 0.0663583634046459}, null], [12884901888, {"age of friends' accounts": 1.6038636625382692, "closed or deactivated friends": 0.2007507990480798, "friends who registered together": 1.007011156339957, "friends' own friends and followers": 1.1053080582776835, "length of the list": 0.04747095427525545}, null], [85899345920, {"age of friends' accounts": 1.6825581569315573, "closed or deactivated friends": 0.2027742978601991, "friends who registered together": 0.17109760200597476, "friends' own friends and followers": 1.5463747452357333, "length of the list": -0.008943360838195592}, null], [73014444032, {"age of friends' accounts": 1.3425138441096145, "closed or deactivated friends": 0.12923162726475423, "friends who registered together": 0.7825299181039199, "friends' own friends and followers": 1.1745015771607503, "length of the list": -0.03737205753570294}, null]]}}	0	0	0	25	0	200006290016	{"depth": "quick", "sample_size": null, "reposts": false, "comments": false, "followers": false, "with_posts": false, "fresh": false, "model": null, "base_rate": null, "most_calls": 195, "is_page": false, "depth_given": false}	\N	\N	\N	1799176081.1412883	1799176094.4249582	\N	\N
2	padded	baa244f99bcf0dab3c5d41f756385b0b	\N	f	t	73	done	scoring	\N	1131000000	1796584087.9013693	1799176087.9013693	1799176089.8816705	\N	\N	9048813409776032471	{"model": "forest-quick-19080d4d", "model_source": null, "model_facts": {"name": "forest-quick-19080d4d", "figures": {"roc_auc": 0.9316, "bots_called_bots": 0.5683, "bots_called_humans": 0.0344, "humans_called_bots": 0.0178, "humans_called_humans": 0.5706}, "on_strangers": true, "training": {"source": "MKVK2021, development split", "credit": "MKVK2021 by Kolomeets, Tushkanova, Levshun and Chechulin, MIT licence, from the GitHub repository guardeec/datasets", "bots": 962, "humans": 1811}, "typical": {"human": {"id_age": [0.218, 0.09121, 0.09074, 0.0939, 0.09912, 0.07664, 0.06323, 0.05377, 0.04852, 0.04243, 0.03223, 0.0191, 0.01381, 0.01273, 0.01251, 0.00981, 0.00938, 0.00678, 0.00442, 0.00167], "followers": [0.00064, 0.00259, 0.00844, 0.02526, 0.09354, 0.28433, 0.37415, 0.12822, 0.06641, 0.01643], "first_digits": [0.26947, 0.18667, 0.1403, 0.10854, 0.08653, 0.06827, 0.05482, 0.04426, 0.04116]}, "bot": {"id_age": [0.07109, 0.04773, 0.05487, 0.05677, 0.06429, 0.05682, 0.05508, 0.05604, 0.06284, 0.06746, 0.06237, 0.06367, 0.0258, 0.02741, 0.03402, 0.03687, 0.05633, 0.05409, 0.03185, 0.0146], "followers": [0.00017, 0.00278, 0.00818, 0.02648, 0.09006, 0.19531, 0.25159, 0.19732, 0.17781, 0.0503], "first_digits": [0.29649, 0.1706, 0.13034, 0.09909, 0.08232, 0.06959, 0.05916, 0.04744, 0.04497]}}}, "base_rate": 0.34691669671835557, "labels": {"bots": 1, "humans": 1, "latest_at": 1799176085.7474482}, "scorer": "forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19", "first_look": false, "audiences": [{"audience": "club9", "input": "padded", "of": "accounts", "size": 30, "accounts": 30, "deleted": 0, "banned": 1, "bot_share": 0.7269, "bot_share_low": 0.6024, "bot_share_high": 0.8922, "familiar_low": 0.6261, "familiar_high": 0.8253}, {"audience": "club9/likers", "input": "club9/likers", "of": "accounts", "size": 42, "accounts": 42, "deleted": 0, "banned": 1, "bot_share": 0.5578, "bot_share_low": 0.4348, "bot_share_high": 0.7109, "familiar_low": 0.4774, "familiar_high": 0.6374}, {"audience": "club9/commenters", "input": "club9/commenters", "of": "accounts", "size": 1, "accounts": 1, "deleted": 0, "banned": 0}, {"audience": "wall-9_2", "input": "wall-9_2", "of": "likes", "size": 22, "accounts": 22, "deleted": 0, "banned": 1, "bot_share": 0.9992, "bot_share_low": 0.8001, "bot_share_high": 1.0, "familiar_low": 0.8001, "familiar_high": 1.0}, {"audience": "wall-9_2:comments", "input": "wall-9_2:comments", "of": "accounts", "size": 1, "accounts": 1, "deleted": 0, "banned": 0}, {"audience": "wall-9_1", "input": "wall-9_1", "of": "likes", "size": 20, "accounts": 20, "deleted": 0, "banned": 0, "bot_share": 0.0021, "bot_share_low": 0.0, "bot_share_high": 0.1601, "familiar_low": 0.0, "familiar_high": 0.1567}], "judged": 42, "verdicts": {"likely_bot": 16, "likely_human": 16, "uncertain": 9, "unscored": 1}, "unscored": {"banned": 1}, "bars": [{"likely_human": 11}, {"likely_human": 1}, {"likely_human": 2}, {"likely_human": 2, "uncertain": 1}, {"uncertain": 1}, {}, {"uncertain": 1}, {}, {}, {}, {}, {"uncertain": 1}, {}, {}, {"uncertain": 1}, {}, {}, {"uncertain": 4}, {}, {"likely_bot": 16}], "scored": 41, "by_lists": 27, "rebuilt": 3, "warnings": [], "friends": {"shares": {"id_age": [0.10732, 0.06862, 0.05538, 0.05113, 0.04845, 0.05, 0.03595, 0.03656, 0.04523, 0.03786, 0.03363, 0.03444, 0.03279, 0.03851, 0.04692, 0.04604, 0.05208, 0.05352, 0.05583, 0.06974], "followers": [0.00014, 0.00131, 0.0065, 0.00644, 0.06949, 0.29388, 0.35126, 0.10388, 0.12047, 0.04663], "first_digits": [0.27475, 0.17703, 0.13204, 0.12899, 0.08305, 0.08366, 0.04401, 0.04186, 0.0346]}, "accounts": 27, "suspects": 12, "more_suspects": false, "groups": [[14.166666666666666, 0.24662162162162163], [34.0, 0.3693989071038251], [9.833333333333334, 0.21940928270042195]], "traits": [[21, {"age of friends' accounts": 2.1129432772531316, "closed or deactivated friends": 0.18764286762253488, "friends who registered together": 0.2687222492001941, "friends' own friends and followers": 1.5300671008938824, "length of the list": 0.005245935774165971}, null], [10, {"age of friends' accounts": 1.5061568054587036, "closed or deactivated friends": 0.38459655963226363, "friends who registered together": 0.6918300988989443, "friends' own friends and followers": 1.5097208044231007, "length of the list": -0.04074227146923481}, null], [8, {"age of friends' accounts": 1.6038636625382692, "closed or deactivated friends": 0.2007507990480798, "friends who registered together": 1.007011156339957, "friends' own friends and followers": 1.1053080582776835, "length of the list": 0.04747095427525545}, null], [5, {"age of friends' accounts": 1.6342101541785978, "closed or deactivated friends": 0.24153658247178472, "friends who registered together": 0.9361094992107484, "friends' own friends and followers": 0.9109278368105165, "length of the list": -0.04293234156180581}, null], [17179869195, {"age of friends' accounts": 1.6825581569315573, "closed or deactivated friends": 0.2027742978601991, "friends who registered together": 0.17109760200597476, "friends' own friends and followers": 1.5463747452357333, "length of the list": -0.008943360838195592}, null], [14, {"age of friends' accounts": 1.3425138441096145, "closed or deactivated friends": 0.12923162726475423, "friends who registered together": 0.7825299181039199, "friends' own friends and followers": 1.1745015771607503, "length of the list": -0.03737205753570294}, null], [1, {"age of friends' accounts": 1.4738305454111735, "closed or deactivated friends": -0.09272176903988785, "friends who registered together": 0.7467143427796407, "friends' own friends and followers": 1.1421922605308665, "length of the list": -0.044147687262863125}, null], [26, {"age of friends' accounts": 1.0367589514973292, "closed or deactivated friends": 0.3586348615479254, "friends who registered together": 0.642368134025107, "friends' own friends and followers": 1.0545195465718882, "length of the list": 0.06208204560913179}, null], [29, {"age of friends' accounts": 0.8730142438370425, "closed or deactivated friends": 0.24500723402047034, "friends who registered together": 0.5677856507603358, "friends' own friends and followers": 1.1507659586158479, "length of the list": 0.0663583634046459}, null], [19, {"age of friends' accounts": 1.4845225789996699, "closed or deactivated friends": -0.08128990170987897, "friends who registered together": 0.620707647763231, "friends' own friends and followers": 0.8291780076775142, "length of the list": 0.007212997242245552}, null]]}}	0	0	0	42	0	200006290016	{"depth": "quick", "sample_size": null, "reposts": false, "comments": false, "followers": true, "with_posts": false, "fresh": false, "model": null, "base_rate": null, "most_calls": 200, "is_page": true, "depth_given": false}	\N	\N	\N	1799176081.1146436	1799176088.2442415	\N	\N
7	3, 4	d3c2c246de4e33f2a512719df0ded27c	\N	t	f	\N	running	sizing	\N	\N	1796584113.1011045	1799176113.1011045	\N	\N	\N	-1	\N	0	2	0	0	0	\N	{"depth": "quick", "sample_size": null, "reposts": false, "comments": false, "followers": false, "with_posts": false, "fresh": false, "model": null, "base_rate": null, "most_calls": null, "is_page": false, "depth_given": false}	2027-01	1006	\N	\N	\N	\N	\N
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.counters (profile_id, friends, subscriptions, albums, overview_at, photos, photos_at, posts, posts_at, groups, groups_at) FROM stdin;
\.


--
-- Data for Name: crawler_tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.crawler_tokens (crawler_id, fingerprint, usable) FROM stdin;
\.


--
-- Data for Name: crawlers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.crawlers (id, expires_at, starved_at, pace, answered_at, unanswered_since) FROM stdin;
\.


--
-- Data for Name: current_scores; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.current_scores (account_id, depth, evidence, newest_id, crawled_at, read_at, scorer, verdict, probability, reason, friends, model, newest_long_id) FROM stdin;
13081662	quick	own list	1131000000	1799176081.1414006	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.035943	[["age_below_70",{"share":0.38,"bot":0.04}]]	138	forest-quick-19080d4d	200006290016
45461310	quick	own list	1131000000	1799176081.1415005	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.30567	[["list_length",{"count":344,"human":137}],["unsure_weak_evidence",{}]]	344	forest-quick-19080d4d	200006290016
55843954	quick	own list	1131000000	1799176081.1413465	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.195832	[["list_length",{"count":301,"human":137}],["unsure_weak_evidence",{}]]	301	forest-quick-19080d4d	200006290016
70319351	quick	closed	1131000000	1799176088.1837525	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.19879	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
89737597	quick	own list	1131000000	1799176088.2146866	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.105971	[["followers_over_1000",{"share":0.11,"bot":0.43}]]	104	forest-quick-19080d4d	200006290016
101995621	quick	own list	1131000000	1799176081.141686	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.166854	[["list_length",{"count":392,"human":137}]]	392	forest-quick-19080d4d	200006290016
6	quick	own list	1131000000	1799176081.141739	1799176097.472988	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.094836	[["age_below_70",{"share":0.42,"bot":0.04}]]	119	forest-quick-19080d4d	200006290016
458945102	quick	deleted	1131000000	1799176081.1210113	1799176097.472988	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	unscored	\N	[["deleted",{}]]	\N	forest-quick-19080d4d	200006290016
172827221	quick	own list	1131000000	1799176081.1414702	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.162081	[["followers_q50",{"count":560,"human":376}]]	6	forest-quick-19080d4d	200006290016
242725806	quick	closed	1131000000	1799176088.183771	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.329163	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
260106657	quick	own list	1131000000	1799176088.214944	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.375916	[["age_below_70",{"share":0.02,"human":0.17}],["unsure_weak_evidence",{}]]	163	forest-quick-19080d4d	200006290016
339709512	quick	own list	1131000000	1799176081.1416514	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.061824	[["age_below_70",{"share":0.44,"bot":0.04}],["hidden_share",{"share":0.22,"bot":0.3}]]	512	forest-quick-19080d4d	200006290016
351854744	quick	own list	1131000000	1799176081.1417606	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.059914	[["followers_over_1000",{"share":0.15,"bot":0.43}]]	114	forest-quick-19080d4d	200006290016
371425929	quick	closed	1131000000	1799176088.1837323	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.330887	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
444044104	quick	own list	1131000000	1799176081.1415904	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.020127	[["age_below_70",{"share":0.56,"bot":0.04}],["hidden_share",{"share":0.22,"bot":0.3}]]	528	forest-quick-19080d4d	200006290016
538587088	quick	own list	1131000000	1799176081.141613	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.17107	[["hidden_share",{"share":0.4,"human":0.23}]]	5	forest-quick-19080d4d	200006290016
588119554	quick	own list	1131000000	1799176081.1412244	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.075946	[["small_traits",{"count":440}]]	440	forest-quick-19080d4d	200006290016
625054240	quick	closed	1131000000	1799176088.18376	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.601978	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
635832135	quick	own list	1131000000	1799176088.2147317	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.037111	[["age_below_70",{"share":0.33,"bot":0.04}]]	326	forest-quick-19080d4d	200006290016
799269208	quick	own list	1131000000	1799176081.1417136	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.16198	[["age_below_70",{"share":0.04,"human":0.17}]]	68	forest-quick-19080d4d	200006290016
835158106	quick	own list	1131000000	1799176081.141547	1799176088.3202944	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.113855	[["list_length",{"count":573,"human":137}],["hidden_share",{"share":0.2,"bot":0.3}]]	573	forest-quick-19080d4d	200006290016
229555763	quick	closed	1131000000	1799176088.183738	1799176097.472988	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_human	0.121375	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}]]	\N	audience-cf9f8b9c	200006290016
643441903	quick	closed	1131000000	1799176094.3880844	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.692507	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
665194448	quick	own list	1131000000	1799176088.2150059	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.800741	[["followers_over_1000",{"share":0.33,"human":0.17}],["unsure_weak_evidence",{}]]	158	forest-quick-19080d4d	200006290016
719327240	quick	own list	1131000000	1799176081.1414425	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_bot	0.923791	[["followers_over_1000",{"share":0.41,"human":0.17}],["list_length",{"count":362,"human":137}]]	362	forest-quick-19080d4d	200006290016
723420524	quick	own list	1131000000	1799176088.2146275	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.734598	[["followers_q50",{"count":568,"human":376}],["list_length",{"count":42,"bot":162}],["unsure_weak_evidence",{}]]	42	forest-quick-19080d4d	200006290016
776914945	quick	closed	1131000000	1799176094.3880801	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.806303	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
785723102	quick	banned	1131000000	1799176094.3880675	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	unscored	\N	[["banned",{}]]	\N	forest-quick-19080d4d	200006290016
798196427	quick	own list	1131000000	1799176088.2150576	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.843561	[["followers_over_1000",{"share":0.41,"human":0.17}],["hidden_share",{"share":0.31,"human":0.23}],["unsure_weak_evidence",{}]]	387	forest-quick-19080d4d	200006290016
820126175	quick	no visible friends	1131000000	1799176081.1413724	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.887692	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	0	audience-cf9f8b9c	200006290016
842437534	quick	no visible friends	1131000000	1799176088.2149203	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.833622	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	0	audience-cf9f8b9c	200006290016
856110494	quick	own list	1131000000	1799176088.2145612	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.852767	[["followers_q50",{"count":814,"human":376}],["age_below_70",{"share":0.02,"human":0.17}],["unsure_weak_evidence",{}]]	55	forest-quick-19080d4d	200006290016
871357288	quick	no visible friends	1131000000	1799176088.2147796	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.887692	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	0	audience-cf9f8b9c	200006290016
877450061	quick	own list	1131000000	1799176081.1412883	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.764999	[["age_below_70",{"share":0.0,"human":0.17}],["unsure_weak_evidence",{}]]	56	forest-quick-19080d4d	200006290016
886711653	quick	own list	1131000000	1799176088.21486	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_bot	0.933094	[["age_below_70",{"share":0.02,"human":0.17}],["followers_q50",{"count":632,"human":376}]]	153	forest-quick-19080d4d	200006290016
591821653	quick	closed	1131000000	1799176094.3880565	1799176097.472988	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.626274	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":3}]]}]]}]]	\N	rebuilt-quick-ac191b19	200006290016
734023796	quick	closed	1131000000	1799176094.3880646	1799176097.472988	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.807411	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":3}]]}]]}],["own_id_age_bot",{}]]	\N	rebuilt-quick-ac191b19	200006290016
1005311208	quick	own list	1131000000	1799176088.214759	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_bot	0.901184	[["age_below_70",{"share":0.0,"human":0.17}],["hidden_share",{"share":0.47,"human":0.23}]]	17	forest-quick-19080d4d	200006290016
1006882490	quick	closed	1131000000	1799176094.3880663	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.883027	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
1008044454	quick	own list	1131000000	1799176088.2148168	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.872362	[["followers_q50",{"count":702,"human":376}],["unsure_weak_evidence",{}]]	108	forest-quick-19080d4d	200006290016
1011771375	quick	own list	1131000000	1799176088.2150278	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	likely_bot	0.929705	[["hidden_share",{"share":0.35,"human":0.23}],["age_below_70",{"share":0.0,"human":0.17}]]	85	forest-quick-19080d4d	200006290016
1031206241	quick	own list	1131000000	1799176088.2149782	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.807451	[["followers_over_1000",{"share":0.41,"human":0.17}],["unsure_weak_evidence",{}]]	426	forest-quick-19080d4d	200006290016
1032158559	quick	own list	1131000000	1799176088.2148929	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.893258	[["followers_q50",{"count":798,"human":376}],["hidden_share",{"share":0.36,"human":0.23}],["unsure_weak_evidence",{}]]	132	forest-quick-19080d4d	200006290016
1035196394	quick	closed	1131000000	1799176094.3880746	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.760542	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	audience-cf9f8b9c	200006290016
1039624639	quick	own list	1131000000	1799176094.4032297	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.879632	[["followers_over_1000",{"share":0.4,"human":0.17}],["hidden_share",{"share":0.33,"human":0.23}],["unsure_weak_evidence",{}]]	341	forest-quick-19080d4d	200006290016
1040627769	quick	own list	1131000000	1799176094.4031394	1799176094.4979382	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.836417	[["followers_over_1000",{"share":0.38,"human":0.17}],["unsure_weak_evidence",{}]]	236	forest-quick-19080d4d	200006290016
1033310817	quick	closed	1131000000	1799176094.3880856	1799176097.472988	forest-quick-19080d4d rebuilt-quick-ac191b19 audience-cf9f8b9c 0.34691669671835557 39204a19	uncertain	0.760363	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":4}]]}]]}],["own_id_age_bot",{}]]	\N	rebuilt-quick-ac191b19	200006290016
\.


--
-- Data for Name: entries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.entries (batch_id, "position", input, account_id, audience, audience_size, audience_wanted, places_listed, state, turn, crawler_id, evidence, crawled_at, failed_at, verdict, probability, reason, friends, rebuilt, unusual, model, probability_alone, added, suspect_group, probability_without_labels) FROM stdin;
1	12884901888	no.such.name	\N	\N	\N	\N	\N	done	8219427251975272718	\N	\N	\N	\N	\N	\N	not found	\N	\N	\N	\N	\N	\N	\N	\N
1	8589934592	a.deleted	458945102	\N	\N	\N	\N	done	3099174659193163956	\N	deleted	1799176081.1210113	\N	unscored	\N	[["deleted",{}]]	\N	f	f	forest-quick-19080d4d	\N	\N	\N	\N
1	1	photo123_1	588119554	\N	\N	\N	\N	done	76592028131968111	\N	own list	1799176081.1412244	\N	likely_human	0.003984	[["small_traits",{"count":440}],["among_ties_human",{"amount":[["other",{"count":5}]]}]]	440	f	f	forest-quick-19080d4d	0.075946	{"ties":-3.02}	\N	\N
1	2	photo123_1	371425929	\N	\N	\N	\N	done	4717660812565704343	\N	closed	1799176081.1210167	\N	uncertain	0.316889	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.330887	{"id_age":-0.58,"profile":0.21,"no_list":0.31,"like_ids":-0.06}	\N	\N
1	3	photo123_1	45461310	\N	\N	\N	\N	done	3199968333008415599	\N	own list	1799176081.1415005	\N	uncertain	0.30567	[["list_length",{"count":344,"human":137}],["unsure_weak_evidence",{}]]	344	f	f	forest-quick-19080d4d	0.30567	{}	\N	\N
1	4	photo123_1	101995621	\N	\N	\N	\N	done	4776426344578400999	\N	own list	1799176081.141686	\N	likely_human	0.166854	[["list_length",{"count":392,"human":137}]]	392	f	f	forest-quick-19080d4d	0.166854	{}	\N	\N
1	5	photo123_1	820126175	\N	\N	\N	\N	done	2023240088677652191	\N	no visible friends	1799176081.1413724	\N	uncertain	0.887692	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	0	f	f	audience-cf9f8b9c	0.887692	{"id_age":1.48,"profile":1.22,"no_list":0.31,"like_ids":-0.05,"held_back":-0.25}	\N	\N
1	6	photo123_1	625054240	\N	\N	\N	\N	done	8882371911834877079	\N	closed	1799176081.1210215	\N	uncertain	0.590055	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.601978	{"id_age":0.58,"profile":0.16,"no_list":0.31,"like_ids":-0.05}	\N	\N
1	7	photo123_1	339709512	\N	\N	\N	\N	done	4549954315781448511	\N	own list	1799176081.1416514	\N	likely_human	0.004809	[["age_below_70",{"share":0.44,"bot":0.04}],["hidden_share",{"share":0.22,"bot":0.3}],["among_ties_human",{"amount":[["other",{"count":4}]]}]]	512	f	f	forest-quick-19080d4d	0.061824	{"ties":-2.61}	\N	\N
1	8	photo123_1	242725806	\N	\N	\N	\N	done	6975998919087516551	\N	closed	1799176081.121019	\N	uncertain	0.325484	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.329163	{"id_age":-0.86,"profile":0.48,"no_list":0.31,"like_ids":-0.02}	\N	\N
1	10	photo123_1	351854744	\N	\N	\N	\N	done	8610956933657072503	\N	own list	1799176081.1417606	\N	likely_human	0.059914	[["followers_over_1000",{"share":0.15,"bot":0.43}]]	114	f	f	forest-quick-19080d4d	0.059914	{}	\N	\N
1	4294967296	6	6	\N	\N	\N	\N	done	7202294103265831002	\N	own list	1799176081.141739	\N	likely_human	0.094836	[["age_below_70",{"share":0.42,"bot":0.04}]]	119	f	f	forest-quick-19080d4d	0.094836	{}	\N	\N
2	12	padded	842437534	\N	\N	\N	\N	done	3882476506261970663	\N	no visible friends	1799176088.2149203	\N	uncertain	0.887692	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["among_like_ids_bot",{}],["unsure_profile_only",{}]]	0	f	f	audience-cf9f8b9c	0.833622	{"id_age":1.58,"profile":0.36,"no_list":0.31,"like_ids":0.63,"held_back":-0.17}	\N	\N
2	13	padded	734023796	\N	\N	\N	\N	done	2100953708401122255	\N	closed	1799176088.183742	\N	likely_bot	0.997939	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":3}]]}]]}],["own_id_age_bot",{}],["among_named_bot",{}]]	\N	t	f	rebuilt-quick-ac191b19	0.807411	{"rebuilt_list":1.24,"id_age":0.76,"profile":-0.14,"no_list":0.21,"named":3.83,"like_ids":0.92}	\N	\N
2	15	padded	101995621	\N	\N	\N	\N	done	3283189081978993295	\N	own list	1799176081.141686	\N	likely_human	0.166854	[["list_length",{"count":392,"human":137}]]	392	f	f	forest-quick-19080d4d	0.166854	{}	\N	\N
2	16	padded	871357288	\N	\N	\N	\N	done	2151772031250971847	\N	no visible friends	1799176088.2147796	\N	uncertain	0.887692	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["among_like_ids_bot",{}],["unsure_profile_only",{}]]	0	f	f	audience-cf9f8b9c	0.887692	{"id_age":1.71,"profile":0.96,"no_list":0.31,"like_ids":0.95,"held_back":-1.23}	\N	\N
2	14	padded	1008044454	\N	\N	\N	\N	done	2358971840526167095	\N	own list	1799176088.2148168	\N	likely_bot	0.99528	[["followers_q50",{"count":702,"human":376}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	108	f	f	forest-quick-19080d4d	0.872362	{"ties":3.43}	2	\N
1	9	photo123_1	229555763	\N	\N	\N	\N	done	7196581508406030911	\N	closed	1799176081.1210196	\N	likely_human	0.001149	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["among_named_human",{}]]	\N	f	f	audience-cf9f8b9c	0.121375	{"id_age":-0.86,"profile":-0.79,"no_list":0.31,"named":-4.77,"like_ids":-0.02}	\N	\N
1	11	photo123_1	172827221	\N	\N	\N	\N	done	3192799912235138207	\N	own list	1799176081.1414702	\N	likely_human	0.002411	[["followers_q50",{"count":560,"human":376}],["among_ties_human",{"amount":[["other",{"count":4}]]}]]	6	f	f	forest-quick-19080d4d	0.162081	{"ties":-4.38}	\N	\N
1	12	photo123_1	538587088	\N	\N	\N	\N	done	3882476506261970663	\N	own list	1799176081.141613	\N	likely_human	0.008165	[["hidden_share",{"share":0.4,"human":0.23}],["among_ties_human",{"amount":[["other",{"count":1}]]}]]	5	f	f	forest-quick-19080d4d	0.17107	{"ties":-3.22}	\N	\N
1	13	photo123_1	13081662	\N	\N	\N	\N	done	2100953708401122255	\N	own list	1799176081.1414006	\N	likely_human	0.004854	[["age_below_70",{"share":0.38,"bot":0.04}],["among_ties_human",{"amount":[["other",{"count":2}]]}]]	138	f	f	forest-quick-19080d4d	0.035943	{"ties":-2.03}	\N	\N
1	14	photo123_1	719327240	\N	\N	\N	\N	done	2358971840526167095	\N	own list	1799176081.1414425	\N	likely_bot	0.961535	[["followers_over_1000",{"share":0.41,"human":0.17}],["list_length",{"count":362,"human":137}],["among_ties_bot",{"amount":[["other",{"count":1}]]}]]	362	f	f	forest-quick-19080d4d	0.923791	{"ties":0.72}	\N	\N
1	15	photo123_1	835158106	\N	\N	\N	\N	done	3283189081978993295	\N	own list	1799176081.141547	\N	likely_human	0.113855	[["list_length",{"count":573,"human":137}],["hidden_share",{"share":0.2,"bot":0.3}]]	573	f	f	forest-quick-19080d4d	0.113855	{}	\N	\N
1	16	photo123_1	1033310817	\N	\N	\N	\N	done	2151772031250971847	\N	closed	1799176081.121009	\N	uncertain	0.807709	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.812041	{"id_age":2.0,"profile":-0.21,"no_list":0.31,"like_ids":-0.03}	\N	\N
1	17	photo123_1	55843954	\N	\N	\N	\N	done	1421376332232536527	\N	own list	1799176081.1413465	\N	likely_human	0.007508	[["list_length",{"count":301,"human":137}],["among_ties_human",{"amount":[["other",{"count":4}]]}]]	301	f	f	forest-quick-19080d4d	0.195832	{"ties":-3.47}	\N	\N
1	18	photo123_1	877450061	\N	\N	\N	\N	done	510895699404278327	\N	own list	1799176081.1412883	\N	uncertain	0.8941	[["age_below_70",{"share":0.0,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":1}]]}],["unsure_weak_evidence",{}]]	56	f	f	forest-quick-19080d4d	0.764999	{"ties":0.95}	\N	\N
1	19	photo123_1	799269208	\N	\N	\N	\N	done	5321448759739239439	\N	own list	1799176081.1417136	\N	likely_human	0.16198	[["age_below_70",{"share":0.04,"human":0.17}]]	68	f	f	forest-quick-19080d4d	0.16198	{}	\N	\N
1	20	photo123_1	444044104	\N	\N	\N	\N	done	3339646549906361511	\N	own list	1799176081.1415904	\N	likely_human	0.00256	[["age_below_70",{"share":0.56,"bot":0.04}],["hidden_share",{"share":0.22,"bot":0.3}],["among_ties_human",{"amount":[["other",{"count":4}]]}]]	528	f	f	forest-quick-19080d4d	0.020127	{"ties":-2.08}	\N	\N
2	2	padded	785723102	\N	\N	\N	\N	done	4717660812565704343	\N	banned	1799176088.183761	\N	unscored	\N	[["banned",{}]]	\N	f	f	forest-quick-19080d4d	\N	\N	\N	\N
2	4	padded	172827221	\N	\N	\N	\N	done	4776426344578400999	\N	own list	1799176081.1414702	\N	likely_human	0.001416	[["followers_q50",{"count":560,"human":376}],["among_ties_human",{"amount":[["other",{"count":5}]]}]]	6	f	f	forest-quick-19080d4d	0.162081	{"ties":-4.92}	\N	\N
2	6	padded	776914945	\N	\N	\N	\N	done	8882371911834877079	\N	closed	1799176088.1837704	\N	uncertain	0.864989	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.806303	{"id_age":1.28,"profile":0.48,"no_list":0.31,"like_ids":0.43}	\N	\N
2	7	padded	625054240	\N	\N	\N	\N	done	4549954315781448511	\N	closed	1799176088.18376	\N	uncertain	0.560406	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.601978	{"id_age":0.58,"profile":0.16,"no_list":0.31,"like_ids":-0.17}	\N	\N
2	1	padded	856110494	\N	\N	\N	\N	done	76592028131968111	\N	own list	1799176088.2145612	\N	likely_bot	0.994787	[["followers_q50",{"count":814,"human":376}],["age_below_70",{"share":0.02,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	55	f	f	forest-quick-19080d4d	0.852767	{"ties":3.49}	2	\N
2	3	padded	877450061	\N	\N	\N	\N	done	3199968333008415599	\N	own list	1799176081.1412883	\N	likely_bot	0.992638	[["age_below_70",{"share":0.0,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	56	f	f	forest-quick-19080d4d	0.764999	{"ties":3.72}	0	\N
2	5	padded	1005311208	\N	\N	\N	\N	done	2023240088677652191	\N	own list	1799176088.214759	\N	likely_bot	0.996031	[["age_below_70",{"share":0.0,"human":0.17}],["hidden_share",{"share":0.47,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	17	f	f	forest-quick-19080d4d	0.901184	{"ties":3.31}	1	\N
2	8	padded	719327240	\N	\N	\N	\N	done	6975998919087516551	\N	own list	1799176081.1414425	\N	likely_bot	0.996654	[["followers_over_1000",{"share":0.41,"human":0.17}],["list_length",{"count":362,"human":137}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	362	f	f	forest-quick-19080d4d	0.923791	{"ties":3.2}	0	\N
4	73014444032	1008044454	1008044454	\N	\N	\N	\N	done	6115987256086588922	\N	own list	1799176088.2148168	\N	likely_bot	0.99528	[["followers_q50",{"count":702,"human":376}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	108	f	f	forest-quick-19080d4d	0.872362	{"ties":3.43}	2	\N
4	77309411328	1011771375	1011771375	\N	\N	\N	\N	done	2012867812013921876	\N	own list	1799176088.2150278	\N	likely_bot	0.998084	[["hidden_share",{"share":0.35,"human":0.23}],["age_below_70",{"share":0.0,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":5}]]}]]	85	f	f	forest-quick-19080d4d	0.929705	{"ties":3.67}	0	\N
2	24	padded	1006882490	\N	\N	\N	\N	done	5188099242454655879	\N	closed	1799176088.1837637	\N	likely_bot	0.964409	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	\N	f	f	audience-cf9f8b9c	0.883027	{"id_age":1.87,"profile":0.48,"no_list":0.31,"like_ids":1.28}	\N	\N
2	25	padded	229555763	\N	\N	\N	\N	done	754259760554734271	\N	closed	1799176088.183738	\N	likely_human	0.000649	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["among_named_human",{}]]	\N	f	f	audience-cf9f8b9c	0.121375	{"id_age":-0.86,"profile":-0.79,"no_list":0.31,"named":-4.77,"like_ids":-0.59}	\N	\N
2	23	padded	723420524	\N	\N	\N	\N	done	344122346569523519	\N	own list	1799176088.2146275	\N	likely_bot	0.991888	[["followers_q50",{"count":568,"human":376}],["list_length",{"count":42,"bot":162}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	42	f	f	forest-quick-19080d4d	0.734598	{"ties":3.79}	0	\N
2	26	padded	798196427	\N	\N	\N	\N	done	8766384173104012631	\N	own list	1799176088.2150576	\N	likely_bot	0.994559	[["followers_over_1000",{"share":0.41,"human":0.17}],["hidden_share",{"share":0.31,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	387	f	f	forest-quick-19080d4d	0.843561	{"ties":3.52}	1	\N
2	29	padded	1031206241	\N	\N	\N	\N	done	5012925580864305007	\N	own list	1799176088.2149782	\N	likely_bot	0.993674	[["followers_over_1000",{"share":0.41,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	426	f	f	forest-quick-19080d4d	0.807451	{"ties":3.62}	1	\N
2	17179869195	wall-9_2	1032158559	\N	\N	\N	\N	done	3380664667590125767	\N	own list	1799176088.2148929	\N	likely_bot	0.99582	[["followers_q50",{"count":798,"human":376}],["hidden_share",{"share":0.36,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	132	f	f	forest-quick-19080d4d	0.893258	{"ties":3.35}	0	\N
2	17	padded	643441903	\N	\N	\N	\N	done	1421376332232536527	\N	closed	1799176088.1837392	\N	uncertain	0.714314	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.692507	{"id_age":0.66,"profile":0.48,"no_list":0.31,"like_ids":0.1}	\N	\N
2	18	padded	371425929	\N	\N	\N	\N	done	510895699404278327	\N	closed	1799176088.1837323	\N	uncertain	0.17812	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["among_like_ids_human",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.330887	{"id_age":-0.58,"profile":0.21,"no_list":0.31,"like_ids":-0.82}	\N	\N
2	20	padded	591821653	\N	\N	\N	\N	done	3339646549906361511	\N	closed	1799176088.183749	\N	likely_bot	0.976644	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":3}]]}]]}],["among_named_bot",{}]]	\N	t	f	rebuilt-quick-ac191b19	0.626274	{"rebuilt_list":0.3,"id_age":0.3,"profile":0.33,"no_list":0.21,"named":3.82,"like_ids":-0.61}	\N	\N
2	22	padded	588119554	\N	\N	\N	\N	done	8868035070288322295	\N	own list	1799176081.1412244	\N	likely_human	0.002916	[["small_traits",{"count":440}],["among_ties_human",{"amount":[["other",{"count":6}]]}]]	440	f	f	forest-quick-19080d4d	0.075946	{"ties":-3.34}	\N	\N
2	9	padded	45461310	\N	\N	\N	\N	done	7196581508406030911	\N	own list	1799176081.1415005	\N	uncertain	0.30567	[["list_length",{"count":344,"human":137}],["unsure_weak_evidence",{}]]	344	f	f	forest-quick-19080d4d	0.30567	{}	\N	\N
2	27	padded	351854744	\N	\N	\N	\N	done	4020399150595491487	\N	own list	1799176081.1417606	\N	likely_human	0.059914	[["followers_over_1000",{"share":0.15,"bot":0.43}]]	114	f	f	forest-quick-19080d4d	0.059914	{}	\N	\N
2	28	padded	820126175	\N	\N	\N	\N	done	59048400499326503	\N	no visible friends	1799176081.1413724	\N	uncertain	0.887692	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["unsure_profile_only",{}]]	0	f	f	audience-cf9f8b9c	0.887692	{"id_age":1.48,"profile":1.22,"no_list":0.31,"like_ids":0.44,"held_back":-0.74}	\N	\N
2	30	padded	242725806	\N	\N	\N	\N	done	9048813409776032471	\N	closed	1799176088.183771	\N	uncertain	0.212099	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["among_like_ids_human",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.329163	{"id_age":-0.86,"profile":0.48,"no_list":0.31,"like_ids":-0.6}	\N	\N
2	17179869187	wall-9_2	1033310817	\N	\N	\N	\N	done	614452963202310023	\N	closed	1799176088.1837332	\N	likely_bot	0.998987	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":4}]]}]]}],["own_id_age_bot",{}],["among_named_bot",{}]]	\N	t	f	rebuilt-quick-ac191b19	0.760363	{"rebuilt_list":0.53,"id_age":1.2,"profile":-0.12,"no_list":0.18,"named":4.09,"like_ids":1.65}	\N	\N
2	25769803777	wall-9_1	260106657	\N	\N	\N	\N	done	4465771549517764579	\N	own list	1799176088.214944	\N	likely_human	0.015944	[["age_below_70",{"share":0.02,"human":0.17}],["among_ties_human",{"amount":[["other",{"count":3}]]}]]	163	f	f	forest-quick-19080d4d	0.375916	{"ties":-3.62}	\N	\N
2	25769803779	wall-9_1	835158106	\N	\N	\N	\N	done	5254608895752874835	\N	own list	1799176081.141547	\N	likely_human	0.113855	[["list_length",{"count":573,"human":137}],["hidden_share",{"share":0.2,"bot":0.3}]]	573	f	f	forest-quick-19080d4d	0.113855	{}	\N	\N
2	25769803781	wall-9_1	70319351	\N	\N	\N	\N	done	4319403474683955451	\N	closed	1799176088.1837525	\N	likely_human	0.113927	[["by_profile",{"cause":"closed"}],["own_id_age_human",{}],["among_like_ids_human",{}]]	\N	f	f	audience-cf9f8b9c	0.19879	{"id_age":-0.86,"profile":-0.21,"no_list":0.31,"like_ids":-0.66}	\N	\N
2	25769803783	wall-9_1	13081662	\N	\N	\N	\N	done	7539244561607529819	\N	own list	1799176081.1414006	\N	likely_human	0.005623	[["age_below_70",{"share":0.38,"bot":0.04}],["among_ties_human",{"amount":[["other",{"count":4}]]}]]	138	f	f	forest-quick-19080d4d	0.035943	{"ties":-1.89}	\N	\N
2	25769803785	wall-9_1	89737597	\N	\N	\N	\N	done	618597210077342243	\N	own list	1799176088.2146866	\N	likely_human	0.01053	[["followers_over_1000",{"share":0.11,"bot":0.43}],["among_ties_human",{"amount":[["other",{"count":3}]]}]]	104	f	f	forest-quick-19080d4d	0.105971	{"ties":-2.41}	\N	\N
2	25769803787	wall-9_1	635832135	\N	\N	\N	\N	done	1796123950139695347	\N	own list	1799176088.2147317	\N	likely_human	0.002303	[["age_below_70",{"share":0.33,"bot":0.04}],["among_ties_human",{"amount":[["other",{"count":5}]]}]]	326	f	f	forest-quick-19080d4d	0.037111	{"ties":-2.82}	\N	\N
2	25769803789	wall-9_1	799269208	\N	\N	\N	\N	done	5431916997529590763	\N	own list	1799176081.1417136	\N	likely_human	0.16198	[["age_below_70",{"share":0.04,"human":0.17}]]	68	f	f	forest-quick-19080d4d	0.16198	{}	\N	\N
2	25769803790	wall-9_1	538587088	\N	\N	\N	\N	done	5178494660026924683	\N	own list	1799176081.141613	\N	likely_human	0.008494	[["hidden_share",{"share":0.4,"human":0.23}],["among_ties_human",{"amount":[["other",{"count":3}]]}]]	5	f	f	forest-quick-19080d4d	0.17107	{"ties":-3.18}	\N	\N
2	25769803792	wall-9_1	55843954	\N	\N	\N	\N	done	2824373029362114787	\N	own list	1799176081.1413465	\N	likely_human	0.005151	[["list_length",{"count":301,"human":137}],["among_ties_human",{"amount":[["other",{"count":5}]]}]]	301	f	f	forest-quick-19080d4d	0.195832	{"ties":-3.85}	\N	\N
2	25769803795	wall-9_1	444044104	\N	\N	\N	\N	done	2419554483883359731	\N	own list	1799176081.1415904	\N	likely_human	0.001874	[["age_below_70",{"share":0.56,"bot":0.04}],["hidden_share",{"share":0.22,"bot":0.3}],["among_ties_human",{"amount":[["other",{"count":5}]]}]]	528	f	f	forest-quick-19080d4d	0.020127	{"ties":-2.39}	\N	\N
2	19	padded	665194448	\N	\N	\N	\N	done	5321448759739239439	\N	own list	1799176088.2150059	\N	likely_bot	0.993511	[["followers_over_1000",{"share":0.33,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	158	f	f	forest-quick-19080d4d	0.800741	{"ties":3.64}	2	\N
2	21	padded	886711653	\N	\N	\N	\N	done	2383762480246348639	\N	own list	1799176088.21486	\N	likely_bot	0.996925	[["age_below_70",{"share":0.02,"human":0.17}],["followers_q50",{"count":632,"human":376}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	153	f	f	forest-quick-19080d4d	0.933094	{"ties":3.15}	2	\N
4	103079215104	1040627769	1040627769	\N	\N	\N	\N	done	5064267258142247024	\N	own list	1799176094.4031394	\N	likely_bot	0.997025	[["followers_over_1000",{"share":0.38,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":5}]]}]]	236	f	f	forest-quick-19080d4d	0.836417	{"ties":4.18}	0	\N
2	11	padded	339709512	\N	\N	\N	\N	done	3192799912235138207	\N	own list	1799176081.1416514	\N	likely_human	0.003454	[["age_below_70",{"share":0.44,"bot":0.04}],["hidden_share",{"share":0.22,"bot":0.3}],["among_ties_human",{"amount":[["other",{"count":5}]]}]]	512	f	f	forest-quick-19080d4d	0.061824	{"ties":-2.95}	\N	\N
2	10	padded	1011771375	\N	\N	\N	\N	done	8610956933657072503	\N	own list	1799176088.2150278	\N	likely_bot	0.996825	[["hidden_share",{"share":0.35,"human":0.23}],["age_below_70",{"share":0.0,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	85	f	f	forest-quick-19080d4d	0.929705	{"ties":3.17}	1	\N
4	30064771072	785723102	785723102	\N	\N	\N	\N	done	1030321512539380342	\N	banned	1799176094.3880675	\N	unscored	\N	[["banned",{}]]	\N	f	f	forest-quick-19080d4d	\N	\N	\N	\N
4	94489280512	1035196394	1035196394	\N	\N	\N	\N	done	4047134109432805308	\N	closed	1799176094.3880746	\N	likely_bot	0.953352	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	\N	f	f	audience-cf9f8b9c	0.760542	{"id_age":2.01,"profile":-0.52,"no_list":0.31,"like_ids":1.86}	\N	\N
4	90194313216	1033310817	1033310817	\N	\N	\N	\N	done	8150253553505472354	\N	closed	1799176094.3880856	\N	likely_bot	0.999431	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":4}]]}]]}],["own_id_age_bot",{}],["among_named_bot",{}]]	\N	t	f	rebuilt-quick-ac191b19	0.760363	{"rebuilt_list":0.53,"id_age":1.2,"profile":-0.12,"no_list":0.18,"named":4.09,"like_ids":2.23}	\N	\N
4	0	591821653	591821653	\N	\N	\N	\N	done	0	\N	closed	1799176094.3880565	\N	likely_bot	0.99303	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":3}]]}]]}],["among_named_bot",{}]]	\N	t	f	rebuilt-quick-ac191b19	0.626274	{"rebuilt_list":0.3,"id_age":0.3,"profile":0.33,"no_list":0.21,"named":3.82,"like_ids":0.62}	\N	\N
4	81604378624	1031206241	1031206241	\N	\N	\N	\N	done	7133120404796030638	\N	own list	1799176088.2149782	\N	likely_bot	0.996739	[["followers_over_1000",{"share":0.41,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":5}]]}]]	426	f	f	forest-quick-19080d4d	0.807451	{"ties":4.29}	0	\N
4	85899345920	1032158559	1032158559	\N	\N	\N	\N	done	3030000960723363592	\N	own list	1799176088.2148929	\N	likely_bot	0.99582	[["followers_q50",{"count":798,"human":376}],["hidden_share",{"share":0.36,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	132	f	f	forest-quick-19080d4d	0.893258	{"ties":3.35}	1	\N
4	98784247808	1039624639	1039624639	\N	\N	\N	\N	done	9167386702214914070	\N	own list	1799176094.4032297	\N	likely_bot	0.997478	[["followers_over_1000",{"share":0.4,"human":0.17}],["hidden_share",{"share":0.33,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":5}]]}]]	341	f	f	forest-quick-19080d4d	0.879632	{"ties":3.99}	0	\N
4	4294967296	643441903	643441903	\N	\N	\N	\N	done	7202294103265831002	\N	closed	1799176094.3880844	\N	uncertain	0.881774	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["among_like_ids_bot",{}],["unsure_profile_only",{}]]	\N	f	f	audience-cf9f8b9c	0.692507	{"id_age":0.66,"profile":0.48,"no_list":0.31,"like_ids":1.2}	\N	\N
4	21474836480	734023796	734023796	\N	\N	\N	\N	done	13188363829938626	\N	closed	1799176094.3880646	\N	likely_bot	0.999549	[["rebuilt",{"cause":"closed","reason":[["rebuilt_too_few",{"amount":[["known_friend",{"count":3}]]}]]}],["own_id_age_bot",{}],["among_named_bot",{}]]	\N	t	f	rebuilt-quick-ac191b19	0.807411	{"rebuilt_list":1.24,"id_age":0.76,"profile":-0.14,"no_list":0.21,"named":4.66,"like_ids":1.61}	\N	\N
4	25769803776	776914945	776914945	\N	\N	\N	\N	done	5133440956612047388	\N	closed	1799176094.3880801	\N	likely_bot	0.942257	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	\N	f	f	audience-cf9f8b9c	0.806303	{"id_age":1.28,"profile":0.48,"no_list":0.31,"like_ids":1.37}	\N	\N
4	38654705664	820126175	820126175	\N	\N	\N	\N	done	2047454661248822058	\N	no visible friends	1799176081.1413724	\N	likely_bot	0.980518	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	0	f	f	audience-cf9f8b9c	0.887692	{"id_age":1.48,"profile":1.22,"no_list":0.31,"like_ids":1.55}	\N	\N
4	42949672960	842437534	842437534	\N	\N	\N	\N	done	7167707254030930820	\N	no visible friends	1799176088.2149203	\N	likely_bot	0.965684	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	0	f	f	audience-cf9f8b9c	0.833622	{"id_age":1.58,"profile":0.36,"no_list":0.31,"like_ids":1.73}	\N	\N
4	51539607552	871357288	871357288	\N	\N	\N	\N	done	8184840402740372536	\N	no visible friends	1799176088.2147796	\N	likely_bot	0.98615	[["by_profile",{"cause":"no_friends"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	0	f	f	audience-cf9f8b9c	0.887692	{"id_age":1.71,"profile":0.96,"no_list":0.31,"like_ids":1.92}	\N	\N
4	68719476736	1006882490	1006882490	\N	\N	\N	\N	done	995734663304480160	\N	closed	1799176094.3880663	\N	likely_bot	0.982233	[["by_profile",{"cause":"closed"}],["own_id_age_bot",{}],["among_like_ids_bot",{}]]	\N	f	f	audience-cf9f8b9c	0.883027	{"id_age":1.87,"profile":0.48,"no_list":0.31,"like_ids":1.99}	\N	\N
4	8589934592	665194448	665194448	\N	\N	\N	\N	done	3099174659193163956	\N	own list	1799176088.2150059	\N	likely_bot	0.993511	[["followers_over_1000",{"share":0.33,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	158	f	f	forest-quick-19080d4d	0.800741	{"ties":3.64}	2	\N
4	12884901888	719327240	719327240	\N	\N	\N	\N	done	8219427251975272718	\N	own list	1799176081.1414425	\N	likely_bot	0.996654	[["followers_over_1000",{"share":0.41,"human":0.17}],["list_length",{"count":362,"human":137}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	362	f	f	forest-quick-19080d4d	0.923791	{"ties":3.2}	1	\N
4	17179869184	723420524	723420524	\N	\N	\N	\N	done	4116307807902605672	\N	own list	1799176088.2146275	\N	likely_bot	0.991888	[["followers_q50",{"count":568,"human":376}],["list_length",{"count":42,"bot":162}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	42	f	f	forest-quick-19080d4d	0.734598	{"ties":3.79}	1	\N
4	34359738368	798196427	798196427	\N	\N	\N	\N	done	6150574105321489104	\N	own list	1799176088.2150576	\N	likely_bot	0.997097	[["followers_over_1000",{"share":0.41,"human":0.17}],["hidden_share",{"share":0.31,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":5}]]}]]	387	f	f	forest-quick-19080d4d	0.843561	{"ties":4.15}	0	\N
4	47244640256	856110494	856110494	\N	\N	\N	\N	done	3064587809958263774	\N	own list	1799176088.2145612	\N	likely_bot	0.994787	[["followers_q50",{"count":814,"human":376}],["age_below_70",{"share":0.02,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	55	f	f	forest-quick-19080d4d	0.852767	{"ties":3.49}	2	\N
4	55834574848	877450061	877450061	\N	\N	\N	\N	done	4081720958667705490	\N	own list	1799176081.1412883	\N	likely_bot	0.992638	[["age_below_70",{"share":0.0,"human":0.17}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	56	f	f	forest-quick-19080d4d	0.764999	{"ties":3.72}	1	\N
4	60129542144	886711653	886711653	\N	\N	\N	\N	done	9201973551449814252	\N	own list	1799176088.21486	\N	likely_bot	0.996925	[["age_below_70",{"share":0.02,"human":0.17}],["followers_q50",{"count":632,"human":376}],["among_ties_bot",{"amount":[["other",{"count":3}]]}]]	153	f	f	forest-quick-19080d4d	0.933094	{"ties":3.15}	2	\N
4	64424509440	1005311208	1005311208	\N	\N	\N	\N	done	5098854107377147206	\N	own list	1799176088.214759	\N	likely_bot	0.997724	[["age_below_70",{"share":0.0,"human":0.17}],["hidden_share",{"share":0.47,"human":0.23}],["among_ties_bot",{"amount":[["other",{"count":5}]]}]]	17	f	f	forest-quick-19080d4d	0.901184	{"ties":3.87}	0	\N
5	1	honest	229555763	\N	\N	\N	\N	pending	76592028131968111	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	2	honest	508594282	\N	\N	\N	\N	pending	4717660812565704343	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	3	honest	799269208	\N	\N	\N	\N	pending	3199968333008415599	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	4	honest	835158106	\N	\N	\N	\N	pending	4776426344578400999	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	5	honest	625054240	\N	\N	\N	\N	pending	2023240088677652191	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	6	honest	538587088	\N	\N	\N	\N	pending	8882371911834877079	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	7	honest	260106657	\N	\N	\N	\N	pending	4549954315781448511	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	8	honest	399001577	\N	\N	\N	\N	pending	6975998919087516551	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	9	honest	70319351	\N	\N	\N	\N	pending	7196581508406030911	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	10	honest	89737597	\N	\N	\N	\N	pending	8610956933657072503	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	11	honest	358871861	\N	\N	\N	\N	pending	3192799912235138207	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	12	honest	351854744	\N	\N	\N	\N	pending	3882476506261970663	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	13	honest	339709512	\N	\N	\N	\N	pending	2100953708401122255	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	14	honest	635832135	\N	\N	\N	\N	pending	2358971840526167095	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	15	honest	567309302	\N	\N	\N	\N	pending	3283189081978993295	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	16	honest	172827221	\N	\N	\N	\N	pending	2151772031250971847	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	17	honest	13081662	\N	\N	\N	\N	pending	1421376332232536527	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	18	honest	242725806	\N	\N	\N	\N	pending	510895699404278327	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	19	honest	55843954	\N	\N	\N	\N	pending	5321448759739239439	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	20	honest	288877763	\N	\N	\N	\N	pending	3339646549906361511	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	21	honest	45461310	\N	\N	\N	\N	pending	2383762480246348639	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	22	honest	588119554	\N	\N	\N	\N	pending	8868035070288322295	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	23	honest	444044104	\N	\N	\N	\N	pending	344122346569523519	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	24	honest	371425929	\N	\N	\N	\N	pending	5188099242454655879	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
5	25	honest	101995621	\N	\N	\N	\N	pending	754259760554734271	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
7	0	3	3	\N	\N	\N	\N	pending	0	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
7	4294967296	4	4	\N	\N	\N	\N	pending	7202294103265831002	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
\.


--
-- Data for Name: facts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.facts (name, value, noted_at) FROM stdin;
source	a stand-in for VK	1799176080.7918644
token may 55579b557896d0ce1764 users.get		1799176080.8568652
token may 55579b557896d0ce1764 execute		1799176080.8947825
token may 55579b557896d0ce1764 friends.get		1799176080.8947825
token may 55579b557896d0ce1764 likes.getList		1799176080.8947825
newest ids	[1131000000,200006290016]	1799176080.9938774
token may 55579b557896d0ce1764 groups.getById		1799176088.005432
token may 55579b557896d0ce1764 wall.get		1799176088.0300558
token may 55579b557896d0ce1764 groups.getMembers		1799176088.0465732
token may 55579b557896d0ce1764 wall.getComments		1799176088.0465732
\.


--
-- Data for Name: features; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.features (account_id, feature_set, vector) FROM stdin;
\.


--
-- Data for Name: friend_lists; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.friend_lists (account_id, refusal, segment, slot, fetched_at, length, stored_at, changed_at, friend_ids, friend_data) FROM stdin;
6	\N	\N	\N	1799176081.141739	119	1799176081.173488	\N	\\x28b52ffd60b802650c00e41723fc0387ec4f8dffa674ad463dcb9d1789e1b59afd50da6d6853978a12cf9f501b352a094d6f8d132c1839a3b5cb2665c19316068ac850e5acd7ca6e1091a29eccff7c0c5caecaacbc2f7db79bf8ab1a9052650e3d44690bfe6fcfe195ff6b6bb00d1c5982e9261f3624135c499d83015bbb06af601d67078857930790cae3504554ded44cb5a1dd94326b2397467693623749303a35967dcd9a5a30bb895e67e769470f01afa4d739b42fca9ef98d7d0d13585ae999f2a6d435e565957c01538823b21053d2790bcef815c1ae24a2aa95f89ad29bc21029c005be6a177f9b1ecd31f9470f02d26021cec6d720a900000505010a0001030e04031201012f190320060c1029121c0b0d0916001e2835140133240c6a1a05500b2b150a840511101f3d54176ba7388215180b780564419422051303212d1f3f116ad86401060809692909116fd51f45554b2805a651284a02718b1a1b696d7cfcf6ef38fa07aabd0ce42260a100010001000200000000010002020001030101010000000800041000b055c6b8c5cc169d02	\\x28b52ffd6094041d0700b28d32362073920ee78267e7124dcc025003e8126dc92a046d2d90a061b05b288c88c48ef93d248bb97e004cf6f8f0064a00141badb246da962925948f11e27de0b6581f010a5afc8b675facf878db8bf818d60c35f76b022f727fb306dceefefb3b6c5fe8b7f7c40179eee726294c2e0f9892ce84c4aba2245fbe1c896c3c3db9725aa821476333506125a48a46d51ae16079dbc1aa06e29569a385e1356313912142d0dea6f04e99183e1d2f83529909844a99a40bb543c04ac91c42c5843c905a2427a40b977c71781632010700ad572a5ae708e4b4b36231f8b8cbc2940f5e130d
13081662	\N	\N	\N	1799176081.1414006	138	1799176081.173488	\N	\\x28b52ffd6050032d0e00141b658ae1102343da09b2dd27a7c1d8e59a4974c0b3422624b087da3f0754e21f75a2191fe6d9c519c5258ac0382a917ff295094590b160cb46431f56a18cf620c57ab163000ae42af3378029c265a6c1dd2cd34c985c8455d7ad2a0c7cd6fcf866f2a15e57872681df9ae2b51f73e61006407b62857e12c90e25a80bbaf0db83abecba1a840fc9327978b8b40f4ec380c8f86a523f9c76700fad3c5d1d1137e516c6733aec656e690f28825ca6e154bc7458ac3adccdd383c602e4f57a3f1c41d8790fcc2d3385f9d344496ca9819caadbe9e31fe51fd8c5218ae679a0e9db488fdddd87364454ae4f7727fd7d6e1e70201ca13672879732a2b21f0158f25749b659a30b88cad9860595c8c758dff228ab5f0d1f63000002080100010b0a0603010a010604071c05730e1015044606580e17061e1f01131a0400160715064a080a0b4b07114c343102342418230251650a03310c060b1e534e850f45040cfa291f55314c1317b2373a020c12ff010480040f3942514602460749058c81030f9366b6317d067e46bbc50604a51648a436411d939da90a0e84d4524cb928d8080001000101010001020202000100010100011006001f7215e89c5cb9000c0236ecf3273005	\\x28b52ffd6078059d080096d03d381095d2010580ba127e36f865416ae16541d5122e48423091c26d4818d5250469254a93d4a19adb55b928cedb5dda071f8efa5647cade32a53a003b0021001da8958a60bf1fd845cee304664d2a13078306462b684613e9311958791242da84e57198dfc68696a66563118025a94ccc54cdcc936bb316151b8b42a270924031359fdd7de516b7e18afbad3c1cc90657cb3775702046623b7b5bb166c60bd1470acdf30e644a66720c108c36a408279320111401ea77bf6ffb05873fc0fd5f7d3be5fb8ed0b76fabbbdba5e868b5ad7634cb7623039ecb6b414276abf9d08701d08fbede28df86fe6d97a21e5a7fabff5bfffbfaa85103080041038502b0927c2b15a1c0298685ca80686733640b450a
871357288	\N	\N	\N	1799176088.2147796	0	\N	\N	\\x28b52ffd2000010000	\N
89737597	\N	\N	\N	1799176088.2146866	104	1799176088.2453597	\N	\\x28b52ffd6040024d0b00e4146f7a9bf397f91113bf337b53997348941a45baa88e36f42dadbedc0549ee1481f7a186f52d0fa0761953b56109bdf4eb60a134f46609d86194a932b1d4e2d5b67cd7de63fd3b5aabf5afb5d93e8406959747760ebd43b58c7e5395115265a66be44c1951c191cff0a157af1acf35aba3f1b676ff98802b0ff1e0ab8ebceefdb6e129d3fde8a241ca02641bc064f46373265506d6d2536de4670976647e0a36d10a27b8b78ca7e92458a904308363ac5f8dc6ce8831c4cb7bc8025e701428d4d1ea9a6f2cf34f5b69134835caa3c372cb42a931082a37e63a5edfa340228e046c6f10547e474b14290fc9391976012b3f09685d3a1f19bf053d13855b9f115ce50eb3043413a1612306426711021fa28b7061407793325e348f2f163f910996511c9c3d25032798019c19b1efbf1e2d24642d162af453fa810100010001000002010001010001000003000000020d0a00904005398f03070087e00a6022788ce5099950d379c114	\\x28b52ffd60e0038d0600d28c2e34406f920e0229b39dc626ba3981012976ca290daea4b135217e976ad4488bc03b959880f011ca65087f861d962397b6ad35215ba6a197e0108a00499058b75be3adfa1a7fbc1db1b5f1bffa6dfb0ebfbd17dd38defa63fbbfd8765be1f76f018a1578a08913ce679407c990a48481287899e2986832860263319d121560a1512068c8524c0f238164cb07c6a633931d0b25211f5166a48b4cb671221acf237ba911ca4aa64725071e2edc0baa53aa7825516e6023081c1e835306006dcb4bd5c02b2a31010168c80a62dc901529
260106657	\N	\N	\N	1799176088.214944	163	1799176088.2453597	\N	\\x28b52ffd6018047d1000d41f0b2238fac92ef7b7e5df76ae08ceac3abb5e175208f167eba03a98456593c2c17190f39096ab7a93fb25ed6e77221d7ab5ccb527dbd15283ff28de232548dcc42e97dcda79471c48af9ac55be58af348387a70193f77d77aaef1fe5f1dc4b2def267f262b6f3e6e9f247d7334120946993eb0ac28a9a83249940b7b35c507bd1db9fa30911a901b65bc939cc11e0235c85af1cb9afd685fc923496c031eed6ed58aca3661ef6ea4a9231f16dc2fba21814127054d94d447e433091d980dbb1863a048b7bf7f628383b0531a965548f378bf637bd50932327483fe525f3cb30a1c1c7d2366b213fc7a4ed79e02ad63c54a421896df3dcbb66ff657cdc3f0c83e40e6ffaf97d8eaa1917a0a22511e71319d0269cda4a37c13cb775b2d2a79f1a480031e0d993489398f471a31478d123259eed09e892bfc8427df75e34f1a00ed980f89ccd2e42cacf71e188af00e0d608bd4a5e3056881d7086716d4c3fa81dc4482377061008afb53e285fda793f6897342fbe082b3b4b271e1f18a00d12117e246e2a18550448510f1e03a57b0d4e3f938a1029af0304a002031719563f3f07624432131b729418572930592bcf1542000d3023122316390b1e181788840c5015282be0425e2a59181cd7361d232a3a112c0220254450461c51187f10cd20910e0a3e70ff552d01040000010001000100010001000100010006010400071000898ab4d8e30cd318137b3f9a02	\\x28b52ffd60a4068d0900d651424300c94ad2019421c66450b4c375e9331a1d9c714807e118a062fa3f736af42d434fe0a050d59f80efad2f4263638842dac3afbf6307fc71a4657845c51775dacd929d0239003a0028006d2c4c450b621ba37711e351565b12ca515251aba7a055694609d414008206106852aa68c07552ea80cacc1e9484f4a1b4da51a370c0866a03153e168a3268551e2dc5413cb9c466136022160dd0ce24885809f8eac5da927ae5303c583b2293a11a02f295555c04dcc9b661eacbca64926b6c9dcc39ffa3f37c737a1ede2527ff7378be70c213e24ffe12ef71e82814dbdee2c74df429e09a8001348fb452d2785dca874338ccfc2e3f41dfbdb993dd0c9fe7996ffee1096f78c8077d1e0a0d005240010c2344a531ac5414942b1005a7a172072046aa5201e35c8b9fefd67c9e290029
856110494	\N	\N	\N	1799176088.2145612	55	1799176088.2453597	\N	\\x28b52ffd60b8007d0600e40b026b96fcf736699188a06b7e5236bf394d9c97f9be8f1355300793e9cfd3dad7cf5cccf1d5b998b7faef4d65cba98e3c5c8e8f24e5ada38b75011609798ac6ed220c714bfc1c8f9452b8bf4868fed15738b60ee037a2e79814c1498e8393ff05095ee803ea12ab203b35f0bfabf61a6d390d05a7fac6ff1099539dbe2fbb4dc10c18e5af34c46c9db22ea50b137f383d187f0a0d171bc1411e1c4978f62c0006224602a445030c070203040200040000010600000000010002004d002e000500224061811303ee408398ad9302	\\x28b52ffd609401450400740741ea8a8e26b0b07cd87c4b531f1f82ff811f1f60751fd28e4ec01fc67e541f291fd9b9601f1f1f64ea1f816a1f0cd2491f1f4439981fc520010007122900191400250d0000081528000001000001270300000501000003001900000000001400000011000128000000021400000e0080649e3ff2bec0bf04008195450058246445a5d7a5c00c
1005311208	\N	\N	\N	1799176088.214759	17	1799176088.2453597	\N	\\x28b52ffd20885d020034048cede11a699966ad4d8e9a09ba498ae5364eddbb681bea1b774777e0654d11f3db3b1425582d671583d53f9eacb9b01057b19d22090000000001010100020000000700010083a0200a	\\x28b52ffd20ccbd01007402611f1f1f3c1fe5bcb2b41d1f691d27741f2a00000001000308000100000200a0309e3f6ec5c0bf05000126d8890004648526838013
820126175	\N	\N	\N	1799176081.1413724	0	\N	\N	\\x28b52ffd2000010000	\N
444044104	\N	\N	\N	1799176081.1415904	528	1799176081.173488	\N	\\x28b52ffd60800fdd2f007a5e34173d2020d7014743a1301a84684483207aa71b1b23401ea70143662005fc3104d4e81b252a8026c71dbe36717b01057499b199356672d3528a24524a99520a7d0178015f013ec25112a30aa9d4f2742080c5ed9bd92003f3a67886be7360874c59d4ca7aad12cede2460ad797872d0f0a248ee39b3b807aee471072f2af09a75236c046b4d843206a86ebfbe1b65f8b088c32211bac1d482928e89d852111a72657016fb88e431c559a1e0117691a1f67139cc7aa950870f08a38320755a8ee11e5b23109f624ad70e7356273f5a827856e72014311f42612274ce2931f851b1dbd1ec0c2d39454c42a55f1665b2718535069a05512c3d68629812131dd93855181ce30401d1ac09dfe122561b296b5a70921b22fddc4fb15a0427d12d1795b617c0a6e65c8aaa8a056f6bbca677e0a366190651a6c5b5c92ac201744c750cf4d5cd34846c196c5e0a7baa19e4d6ea26867afea4d728bc3d8403b758228376ce2fb20703316dea2c89f02fce07d7ef60a77dc3d100ddae1bc25811dad304841b2888c119d9a5ab2408986667676ccb5f150d91964e90735450cc6ab0f7800b5b79f749a012d5258f44367e512474f164f1dee9d5b38048255bbbd5f3ae01c821624b7250167d2627f3c22b51dbd5b639c69c423f7871f3e4b0ab5a8d09a3b95b096c68ed4ec4692d347229999930d345e4c9604fadc90abae315a28cc799b9ea102392200ea818c390a40a71eb97e9001f416171a90475bb907fac66b4bed02282815d838c694ebf13d0306977ded409909d1c0382db2a215fd24080a6f2718a964e382f1f62c903abcf1a2360554e0fc46e4819ff0829a047486252c08ced571830508dc2ab037551445748a8a5580d08158feba58611073c6dce586ec7d7d484be35fa6306bdf2032846360aedb29a9b4292b24a8f7cdd6c021dd541dd09af91fc1cf72a17446349c810d564f9e9763754e7608973700b4256e8c6fd85ddc23cc82fbe7e777ac2bcc0ad8db129e67e487f966446c870035f4b3e2a3c96943fecc0a999d342a7ca67b51799649922d04d4389ed5765765a182e61e9dde0a517270eec48a00c250da0b0c111a084945b815205625fd8719cd7b8856fd03ec5f138e1c9b6d24d8bbc5b273d61b2f94b3690517311b82329001e0cddee3da877efbd8f63dfe5dfbdffde7bdfe3dee5efe7ef7fecbbf7bdf7ff7ff7becf3feebd7fef7f977bf7fdf7ef7df7ddf78ee02cce9c16c746ac837a6b3ab18c5cac21dc9915b54b0947250b4145f2a26e8fabd66673f966c93d915d39d1982899adae42ee275f5d676635fa929492a10cb242481b3743c513616c5935b76ec1100c1c2f5cedc5367eb552b13b6e3f9b01a5e02e7c966689238b33645cecc498019be9b99453e0d2c55fa29fa3b40eb78185ec6952f294a2f290a647b6544584931340aab1b7928e1c9bae234d8b5304573618414ca8a09f8470db8ab961c4a93952b27d07dd1e64fd49daeb8ac087b0467c0d64d1def982e10b06d4c296b66f8d681105aecb691e236fae0e00842d9892a7043ab4af243b50aa54516c7ce4c386d6ecf33e3ac4f0704887a6f005a034cc5b32f87219be1180e43af96a50a9f0883c82c82b8ab55f9a4fd338877a5b1a198d90e44c8c8b6de6587c01a20576f7de7622139547850b074924097bdc49009a40fdc453232240525b7e07166489a0ec0b16bc06cf8e3c782a9ac24eb9cad123bb6612a59a2a76bde29acd9ed45b7ece42f7174baa722d69887a292c3029559913cfe6b2131dbd8b603575e3f2921f8aa15e56535a2a7f5aa27b57cf313ca7fe0d6d4e919e5f47573374c8ae3b57f75fbe8ac23d7d242443abec68554a5f759aa8a979443387703fcbd4b969bebdbff139fae467a05c2829af994c03badde5d8f7a52fe43ddd24c26b99e96fdaae63bae3d2211bcfe5d9d73511135eff2fcb713e64d3786dd4f1bae8eef2fc99cd5fc7f3eda54133ed63ef81fedc63d9cb34105df7a0de3ffde7d93399b83dcbff376d2ff5f91f9aebeee7df9bcfb8dbbecf4c39c6e5f8d97dff4cfb773bb7e91a3a3bbfb77bf7b3f7721cf7df69b907f9de6bdfe9100033001e00383ce3033d688b02c07305d0612f4ea1a11f2c708b0c0896e7189a975ef28296102109a8	\\x28b52ffd60c017bd1a008678bd3e60a64a3a53ddb055d6b8c5a2d98f30f3bc3ab7ca2c2a9af7cca82b4f2315a68a074d446a2ede8f0ab362335b7ebd746251502a24c5f982336575235ba614d500d6009000ab89baecbde5391b6e9a039281a129ab2ee2884e42089c291ae0a241aedbd4d723185ad2f046480831b9881d58337bda38557b6c4b62532c9f8da5ac2e3661e6faae00fbfee698c1907a34b85b1cd47c195972ba1929c4b6797754bbfbe5aac6154880757b32d4ca250349b11f26f040fd2d160a24c5431dce487dcd1543ae95c1410025d80c38bb838a1c85465a207610451582b5247e730be6a14d0910adc01c74631c6100b24422c5b77db01778a86d203a8796bcb3611f168d8572855bce3191ad88b370bb60483bb044bb4d793670ada67a044d88e8d96007b782a82ab02da1257a1b808a9332abbb3e6ef4d145686b3088a1dcb0515bf60f815dd1058ecffad837d22d6ef0ea448e2dcd56906b08223eb91a5fd60e1df9615f3c10ebc368c7adb25597b585d8eac29ed0e8366d1555e12d9f92044443330318a86be596ec6cce2272498ddbec57163d34782a964989488536af5c133249be4d405724ac0d539c02087eb26ce0113682575690df1ab1bf27791bb650deb8c9c302c4140535444106411653830094abb45a53bc9e6c103738842499d682b2a736bf320d5ea6ca923841e1b02c242faefe85b68ef76df5d53ad59ebe47db1e3f14e07b4947fb1f70dfe378db8eb2956cb53f7dd5e913ffe17f27dde9ffd8e44f55dfc5e9e9ebe8fff668df57fbb6477ff46dfb63b6556d3fc0480557e6b4dbc54442b8b5586322768fdd9eddd989ed963be6b56c4bc642903219d22479e3a43cd294a5c38e490a8d9d30ac73072587829719a9a6d7476e0b2bb9b28cc1226f671de4a2e8a8b7e7d5d6265bd97a1da77c0b7f5b4ffab6aadef3b65aff8f565f38bc3dfabe2f35da4597b6a7deb68557c7f09ceadff754a2fd08aa6aa27fcff9fffee8d1d3437f16f0d556db49f7f073809d9274167f1526fd4e1afd5bc2b4aac7aba77fbdaa7dfde7fd7ffcf54ebed5b72e4d2bcd6b242050822124681e037030d50105116681f2c3954333c03ab3d63691b8f9093d0ed8d4ce4d10691861d317449774bac6e69f8404ecd6619e188d4d8deeb5cd11040b66ba2c5b0d78f978f652d3fe65283f717a37ac261a09747598200ba401
538587088	\N	\N	\N	1799176081.141613	5	1799176081.173488	\N	\\x28b52ffd2028dd0000a8e339c159f5bcd7d37fd2ab9561d652030305020b00010013c004	\\x28b52ffd203cb5000070ca841ded1f000200010010999d3f02002b38910112
1032158559	\N	\N	\N	1799176088.2148929	132	1799176088.2453597	\N	\\x28b52ffd602003750e00741aa18bfe2ff16fad4cb62c273e28c2870b225ff50c2f7a9fd02fa99a57ea88bcfe6ed9ee7fefea8c38fe163409f978d0aca998d1018724416d346867c709166cbe09272164a0cbcd05e904b50eb18ed5690208ec6f0e836d8954cef0c4a308f2c189c9309509fc4e0a3a929743e3ab8cf5b86c915a971a0691de7456e11bff8805fffaa3c8c2261415a8be1e61792944e4f7d2509ea708c433a0066b17648e797defa557209a169b3a818a35691002afb2e7c3985c84ac11d92d3c003998bfae56b369ad3383242d0d6ed1d7848030e833c3dc2a8bbb6c3e14402b6d0db83e33ad26326fd942d5e0d091186beb2fafe9eb608155a8c8ff4add3cbb8a955b741d7ecb6ab6c6a641c11039a46be8bbd5d633b64405902a03ec08db454f3d434013e0520318c61528554535d125f07e68404f04214eb319b72e0c9320eb2f164351128a2d322e13187f410507125d6c740d711c2c18002611535a521a4021b03a0f0018074f06702d0e68b7063d479654a337240e0119d6571a090f300c221b270548be002e439a1b2d1ca4081427050204000000010100000000000100010100000100010101064d2e1000714005c001e8ae80340007a00f58013898d91d40f6f3125001273e90a36581505a3705	\\x28b52ffd603005a50b0046103e3e00054bd201c004f9e066222accd5c341e8ebd4730993892fc0958835f48c002a7c6101626a936a235eff34c197219f33844a1ebb41eace1d6f429b686da73600300026003465696cc2ad8b012128ca0dab2546af260571d6cac8649cb622cc3d8844002bd3ad8600c5ca25a56106ec00ef232160a8b403a6530badcf486c719ce2ab950041b031d78b469259180b5fb568465b9c4780da44011161dbaee0201ad2023d99685bf2a1c110fdd3ebac2a9da7bccf0d3e7b3e43e72b24294fa72af5a343894ace677e079d03e74d22510702ae1808f60bad6673c540b07f1ab8b0612b75f9aafc3b33ff7e35eaf7fc773a6f90f727cb34221d3f20e0a23af3102070021b8105020e250c8119812d020488c01a8715d81e784104f3042c18c6073ce88529023b04434004b6113083b021001006801eccbfb002cb2f9c4b38083b049308180410b0821f6c68308c8081687000d32fb40413980496113009425d82fd0546f20157a1ea23110bb0625a3d572505
1039624639	\N	\N	\N	1799176094.4032297	341	1799176094.4254386	\N	\\x28b52ffd60a8099521000442fbb710b4ab9405719cc351a74b9f777b6b3fa47ba2ca4de6a539144bd97db906ec3e12e1499cbd313b660baa195c8d86320eb6a71ab48e1ef4b6b0fc44ddc8f135ab81d173084a66f853b40ee9efb3216d3255d241eb902b8a55a6d127fb214d03ddd7e0e49ceace253d7056b1550ce4d074df22a5bf70302cf60191384141db830e849f92bf8c5c2d7235afb48e059172681efb8149832067b6cd63e8cd0e4cb0577e493c559b4d1f240bd8dc31c8cc720b6a16b8af80138fe7074c13bb145e7533c05b31625757f9897008e50470456cd7c581605e1ce266dbabaa73d666a9e0415fb058122bcdc4a10e4e3121b8cb51d10b8b6d845ffb5d195ad92b7a2502c31ba9437a43c2dcc1c9905d11150179693ba87ae4619e7ce11db0ee14a711f4c0319bb28097e7dbd31d80dee14e6307782686b67e16affcec134d0611a793cc7db6baf11e35635022c368788ba3bd342c40cea3c7cd7eedab3d6c035dd871f15836dba2ad8c49d16f23105ded44a45468b30d676e2c630b4b50e05bd66ee5cc37af8f7ddab028a3fe97934e826027bf026186d38910383194a813d481ddd64cdb7ba5a0a78b9da0dec2b4e57ad87a20c51b3151c7468f233134467e59d4e059106783f6aeae2ed490e01882350498857b43453130a140b24e16597f9e404e5795675cf3db9d7a4758503b833da7b7a5167b51ec203b0f1a67c98d9f4526eb534a8d31f1230d909c319ede9f64202a5db34f1000feeded5d69933e597c8e8395e3830c1aa4aed2925240a558594db47ab7bed7e32069f78adf22cdc9a85cabfb615b990523c75f7cd5c5402ba19540e6d5a6f76500455c5b99f53d1fbc02e9b222b7c8a0ddf49f1997fe71d32da2623560c62be45dce19fe48f2b401387b302cc4f195be32b4aa3035b66c0e74c51cbd0a4bd6d49b796ae8368a75df80b9e8f1f39c65b627641e704f20b625fa4870bebc29182d0c1a66c2406f07630ffd3934460411253e809c58103512412e35382f1d1c0a9e1f020f33011299bd290c3e0f05191f0d08041d5838df5107100a5a42210e1716143b65040d3953412a0a1a783d06651e410dc1216208f929110a0c26191d19100d2e061423020d0717026e101e291213af56691e14091c191135281d2c480d023b0000063e7712220a653b0f94082321300f0903172a125107110f2c142d096e490d18080c051a0612042507234a540d101202054c04110b00090f5c04121a411d0f1c0106221f0805293b161d1b1b091d07040229130b0e18030909060c0e0c370c00370805051103150904210702681d0e0104568a0e05190a15000f091a40292f090c023e0f24170b150820001108030219140e0d19091b0901110c2226092e0603400f1331220a022810051b0c040b060b1c1622083506043515061206302203334c11cb2606080f0904010101000001000000000000010000010000010000000000010006004d002e0005100000fc184ac58ee20d8561002815	\\x28b52ffd60fc0e651700a6e48049a0924e3aaac0b2d412719696435820145ed2eb2df64bf000442d4695f1dec1c7718655d1f9d90e9eaec5f0e1bdd21e8d584a3bc816e06194b7fa04770fa4d950b7a6aeb1a61db2650a7e0075006400550f5afd2975e57528a4c300d2516a8e212f1be0948f084a83444598ff7f9010b2242185c3fc8354141a0126fa2eae125855c94c68eaac1a3dfd65a7373fd2aa80d4cae241ee07c6853d826c005571d1d79841a8f4af1a7c7054421e7696c2aed0b6a08624885882bf0c1f73e2f1db78235a103433f988d7a120a76054410f1e07e6b4020e29a67f2c49c070abc1d98f266382929de6fc93814f784266c08bfa545d3ceb3fb067c2ffa25fe9406faa7f560aaffff7ef83de09aa27ea25cde9eaf055268347c54b28a5020ef905fad719b4529eb00d44097638b86178394521d41945d0d201116301f863d598873a98ceb98601385eb9b3677b678f266d1b678bf64e8bb8c4add8766eeebcb6edd29478da087c6200e47aa7cf368fb7bbddd515495ccef5dc995a4f0a8acea35d1bed75ed2e62a7e1e3e84175c5efb7fa6f2a8703058e9e76db54a42b7ae39770b19f259c104d5845af013b563c2d54b4be62b478de46efbc3eefbaf47a6d6eb16bbae91196de06b0bd2226bd25a28cedbd6d62d136e9f4a7bdae796dfbc53376f1963cdb2bdae4c98a6b7ba466ddf3f478334ee71c3949fb6792b563bc27bff53946c526d30180b9a8418b485292d4276d06e00221bb19031260c018845a78c4702268f16086412bcd010e2013b9d1c3b2f07767d063966be2c5b0e335ed69eac32d5ba7cd27d7bacddc0cf3b94c75be27db938d9bb53c38a7cae57656d935bcf90cbc442274b871f3dbe08bbcb96e327dc1d2694e697c785d39f7a3420e1d70671a07c6ced328f7f7f8e93cc4d1a11e62aae1da9b95b7889f17f7e5a8eb4ebba91d7862b55207168eab45f39e31aaa5dccdf73b57e04e06b527ac647aaa5d984ff2f9e5884f149c9711cefa9a36e193cff6f74d545a45f3722431d154fbf66823962ab0a91abf0a4a70faaa
1040627769	\N	\N	\N	1799176094.4031394	236	1799176094.4254386	\N	\\x28b52ffd606006cd1700042e3cf925817d4c00149cf2e5ed58d3749c304bcfcd2dddcb1112fd51105fea71bb9913a76bc314c57842820809775627a841c18c64c0ecaf36a27228e06f569a395f3c763b4ff54fcbfbd2fa803b5e7f129bb89f920cef15dab6ed54d4c712f3d249fca631ae9ca5b9e574481cb7604ac71c82be6228e4a231fc388ba8fb370bf888099a5c58b466e77cab9804702cde38859eedd5ffad26c61d1a37b895574fbf06145806bec443d2b501aee2f3120f6b0c47ea72d9bd03f7ea30b6918e71c113c091d0b3a493eb6ae4e37aff34a0719c6a2927e8dceecf1fbaf67b79c7e8239ac52cd69fce64c8406668a3058e22b3c7b7bdc554105f226ba90ed084a56234b9578614f366fee22da04e0d69268857d3fa7ec01f4e0df963ef4e6a9cae991aaa764b95bcd6f412022f4335a6ad1adab5f7a747385ad80bf3e8f40e9245674c468b5ccadc6f5bc4b4473e4a34ba75c60fd572d641832618c808a6a5bb5819898f91252a78547c1f25de7d7c9a7cdfc77ce7793c24d140bcfedeb774af83dc7b58244849ba7bcccf55909c72b0b78f8d36d568845c0c479a73ee690bf9187a1e56592df07d5acdfbd99b73c201f8180ab5ebf14f02231e925bfd127f1563d1afff745965137b5fe2bfe6dcdfd76789c59fd0a4bf1ef27e4fecd468ec5d5e35c63eeb5057286bf8fc02a60e30384c587d8b6021501707583d56ea8b74504c9e0d03094408f3098d7c2c337c024e3a000098247f2a222d7a26180d5128160b0b693a090b300809ef0a020b2000022f58175807111a070a500c0e43060814164510331c07230a0259162b1d0834402a3401320a013f0d0852031f781b002f1c0b26210e29281b1e0012080d1843000408094019101541050f0f1d3d0a35180123080d15091a060323050800002f2714084a3601251911320d01010f0c431b170508090d0c11040906021b06090809080903320040060d1f1708080500300b8822030607000f0c0503000203020100000000000000010000020001010006004d002e000800c74085cf80c20b26ac00211022675f60b16a054803	\\x28b52ffd60100a051100c6d95d48c0564dd201d041ff5ad62064cdf032f54d639915de347aa7c1f86cbd52bca038adbe693b6cf4c7f3751ef2272605526c00b66d6c4c526c1b1a2c35bd83ebf0abcbf0fffab7d6760a54005a003e00155ad89c1ed1b4474b884821843326c0900d6540eae94d7f822025d5c44c47eb508d80668a33cbc8aad1cfa6f107034450e8e1d5580a0a3552255511656e620ad5c6583446029e032b2a6bec87014f64ba60c7254c1a6c802e2289102582c0e368470b0645302436469430fa6c563dd1820f9c0b3252621a14a51567601c789600f9d1c6b6476e14f5d556ab00976a882fac8a8835421869606d5227f06bd18049af17424ec8ea20a85f8e2149023f77965473aff2a5533c95a8f47e6eefcfb5bb53febc85bbdbdef447b8f4f9e7c66d7b1e8ccecb97d3228552a246103e2d97aad9d12101456315cc546a02422d3e3808fc0f661d800a74edd33f803fb3739d0748e5ab3c4db3fc9ccaf54a1af895f6aa5daf6cdeafe52cdd31a65dde69f8a84faddaffc9ea600e8085a8814b494149b2b36f000399bb011208310c3321500842e36991c4648665d80ca42726dd98ae397b5143cf84a2296cb436b37a9026a0f8266e973b68dbcc5cc6bfe6b70b03dc3ab740e5c1ffed96cf6d5c6443f319bd91b67f1b8060ece3b4a789e90d6d03320b28b8d0e8a3feed62e7eb1db2518bb5c6edde6da7f4e14c6eb7cb0c7bebd2c808ab6de55ed7f2098072bf74813ed7a61cc632d8bb5419603178ccd15501
45461310	\N	\N	\N	1799176081.1415005	344	1799176081.173488	\N	\\x28b52ffd60c00905210034410978078a448fe505e13a4f11988a28351cb0831a9841690197446515792c6ca41a52a1dcfa0e6a52266693c6fd3781046a7a9c162dfca2584c1637182cac187d6da4a80f78093e6d9df85595c5f3b885a130c96b4f2381168647b024eaa155c9f5837c9978616990d10b4fe427b640c9f7e5f6dec88ff6646f590d0196f3c41acccd2bf96d1cc1dfe2e96605acfbf6a870ba562da7e89d69c90b89486433eeb6f60581d9c406b2d610cf2f7d664f4cbb23be30230845f293d276a56ae015b291e1f244932594d007f40a02cfb62af68292371f140a1e1c5d8b01b99a1131276f0cf728819439884416bab874163f3333031986f1269b0d0fd3654eddf88635e0f56d622c3fe0918714daab9b9f8da9d7453e2b6d5e367f6f585465f1e3b1f2c479fab96ac57756a88a9f7656e486ff3ac0086a8e01f5a233484e444b356b2489c108662e602b69a789aed2d5b490831c3013f0ebec338f195633071ff063705176afd45a4f838f545b6b087489e5d59f53992bfe17444138f90ffdbd497d53cf9a08ada489bacfa4d82b5e044b488570cf0eca452a38c5c14f5c900dee8c03d3b56e6107ef196f1b1d987fe4d32814d06c0eb8e7578498f09bdf8d9e1f2fa195ea9e1bfbc2cf1c8440ca59d319556013afeea5275a4374f12141f13a1d9d2d6ed84e9f0020ffde6e3019ae175acf99f4f857f46b63008b1d641bcb89eb29e5d99bb93f0f90db45b1da1984ab3b868b0926d4dc1f6f1ec44b099a40b624b9bb049c300c9006d0ddbdbe7d94bf18ea71715e2605982787d52b21f0b423f190c347a925e52724e371ebad4ff3ec990c7c533aa995e32edadfed37430f0ed61559675a4c62390e588b15a8a048fbd94ae8dd8e2e3062635d1d9786b23943af949830005beeefa41eb3e624ce245e6f08e2eaefd613096efd10a7b6d88d5d28e2415dd570e2c631f6e2c8c596d9850be03d639958481237550c210b599f1c580a6f040a130a052602b20738212a085a2f5a1e4a771b0e120f12010d18050534052d4d10032c09020d18141b020a482c020a391a180124040f01070903201e261a0e224a2c10031c310433070074002113250d13241e280e09043719442617320107050d2a251101380c05142f1b28170a050d2b1c0a350c00382d1b300402221b1002011207000a4117045e011c11250f2a0c281f560d03781609126b7c2f000a010d2605062010022b1f4e44342c323204304818081c363509191c4b1538876d4b0f010e2f020c3c0033d603501c0703440f1a0c0a1824466a2d121d03450125224c170630ed2e220003142b3e06142307040d1d711137081e790d09584a175f053b550487513e6f132a364286114a151f4c1a040128054040040c0615dc3f674c387f0c76003606336d2c31673648169703890433961e0738ca799b00438c1702d4641e210e302741a700000000000001060002000310005d7dfc0e0e08a954	\\x28b52ffd60200f85110016a37a43a0d8ca70c006f8c072b06250fe9bf1c9eaed131deb813b84127128af718c553a440d696585bc75edcaf3f2399399ba7e46054e597205b7921b0df9a8235560686f995282007f00590041fe4930e158785f353d5e3660f7b14b8116535ec0b4458523949eb37d830f094290f70e333c14edc6b17b2521c5fdd4703490a2c433a68812df8258354c6bc7e0e47d12147121ba463ce989e72bcc0b4cec4d407240ae00ab5ca6c785091c95b326b4dfdaa300d5803bf0c039041a76423c402cb82062e944e531bda8f9b10ea808bc0aa39903ae332d54690c86689c8d07f492d0f607919d979536f65b719f3f4395948cb743edb03df8ad6c84b47e457e18b0b06566cc91a7f154635a441cdc7ede4e9c800fe9549dc812174f968c22f0c4ae629cb072fab93ef5e097b92f523d166ecfba6f4a4e80878d4374485d0c0c0a770af67c373211a6e82781637616d986ce3a0bc0eecedd35750a5cb7b5ae69dfd46e36d33e9569dd9bba193a14edd67633eb74db19ff41bf902c3f3ffa6d4c9540fa19d190fc3f94953771ce15d9e83bd2daf1bfbd6bf4d153f2f507f9969cdac18c3cc787b0074637cab69c326d9d4e9ba6276c66b3b6c9b0d5b1ae6e2d369b0e09b8a26be3846d95746d2bd67668d7cd6ceb866dd836c556a4a9dd666b8b75362ddaced65987d5a9d3756b671a00b55af1e955aee0d5006af0226dea331c5026a33e713517944aa0d28650c48969e11298e2de270c6e73d985a74000bbcb8e6a0ca7e31d6c241df75562ee55e40a53
55843954	\N	\N	\N	1799176081.1413465	301	1799176081.173488	\N	\\x28b52ffd606808551d00d439a9e8e3095e8610036cc4faad42af5c31feeb1069a69b68008bdc4372c0c372c11895df3f156e8824bef1bf6316dee9fa8152ef78547a04750e1e61cef94f035b77e99665b7e773366ee398262dc408e85e07b6589166efd4e0d6417782c3040a6459dd2020b535337ec469ac07bf21b5574de12ee76a18ad6b658349b080cd49f165c5680949f4686e0ffbea017d1c95465e3fbd0a15b0ddc65e856b5ba2fef63b4c7c7941323da75b995d9753852e0baac166cba204f4d0eae7d9cb3912b3ca438c9ee58a654259c99f7c5cd1156099016492a043387ef559c9f4cfaf348a8c19f93717a2e92b132b256a1c66e1b25a89e633ba413fabd5a082e746039cb6393ab623eb766fc97d80c6ce222b76234c060380e438b4669b509526d75511cbd06cdf4828446901673706d0c18c2e7460cae21e2991110efac9dbe6b0be8dcf23e67f6c8be3648525881b1f25ae122a86f23391a851f5a5de5e870f70c0b3a2cb15d608c86d6017410de346148c4b899fed63b8f31237f5cb494a35fce72480f3a4f2d4e9e3ae908c822bb37d2ec2e48bcfdf65e2c8aaa245b6f49a032c8ac787041508d8a27cea538c41fef8b55b8cf4cecff82468499622957f17f883c1685ff7e7471919b63af57fd51dffccebd64ce5b7248bfda915651330c6150e3aad7a3469720fbdde6e0c4364b1550e87bc8fc5db426084675757a1b3acb00abbb1153a6fc5fe7449966f863d323780a284d64ac26b19c881fcbe8cf291fd34bb0bf2ee93e9f84a18da08d456bae5edb0a64ffeedc7890e107702782618f5cb32e743ddbb1616f3f25bd9bd6fc4deb35b42771bf497e8edd656100d721601042b08010905243628440f0b051b1c0d0a060209050a130f0d062205010a38001b0210100f1e0f012b020d030101021708110301150d09472305020a0a0802321c011e0a0304160613170d262501091010280904052e351e1b01152812090119151206003d16040d08041540120c0f132d1c081614083101080c271405104107150b3714291b31000229211121121f020c03090b161c5913000818102e0504780c13112b0631183d169014051947010c080d20021e2d2e881a2a1e0e3312243e120a1c151201221f53130f2f0b932f095821011d5e230b0b0b3d390e3c3331059e1a37265e33871b8118502760102e2f171b551a1f8503182e706c32212574080b242c12220b5f00534001102e19bc12912591333922420e628dd6c662239512191a60d50eec8d50625b0200000000000000000101000000010002020000000400031000b17ca3198f17d434	\\x28b52ffd601c0d05100046227645a0964a3ac41b61941f3260732e3fed5578fff43912f33cd62d711b57fac6a1179b6cdce0971676f098e95c31c007af2e787a08be2de9f69c4d62e67a393a88558d8d6c99527d0079004e003edf8eace55d0e5ef59d54daa9fce713c37d8b438c36653fb253122477b441ebe9098437e580e176a24d243a918407013118517e9676d7e1a3c32d04e1e831026d6827e95fcff72a215f31bef0fcc389388084c22f04e0634e562d7c86a80644064a502740276e8145ae1c6e4a4104172699a79dcd8be9fa31e394cb093a10267e2425cb854969c11fe348ff8ee7a2c2644039cbf1b8c2c8ac2602b930a581d6d4e3b1aebefb6e55a2425919152237275c6911e846e2f1ea3c3a266646123edbf72c9dcc0b0338a4af3f7dc90c1555220b2f45cd85a07eaf4f202a72c35394f41a4c46d03cfca7fafab0a49442d0380aaf078d3521089e69d2864dc7648be3da5637cd52afadedb65967bd36214b5b6b719aadb34dcf856d8beb7a06b66ed3ce2c6c9bb65f6a86693b69325def07d2f00f4b45501f59d8bf0c3d3630fcec51370a0c79570f5c9035c1690ddd9bdb423b406bab8b8debf6d6b61416c6756f5a276c7a09745ad799d916b6d91a344b5d3beb19265bb7b0ed8aebf48a6bb7969e07dbc634b36e9d85f5dad673eb0d005d59f1294b5e00125a4d11a7d55d9709fbe13db42494e09f66968464a18d9dde843005
101995621	\N	\N	\N	1799176081.141686	392	1799176081.173488	\N	\\x28b52ffd60400bb52500744a06d557e172c5ae8ba57612d7b58f03db0f25b1b2a1e4822af58ed530f1a80431bbc2b194f9bce3559873aa446b400c762b8ad8d4a76adb3d3894174d30296278d1b2243cd6783bffde9f5ef6cd86fb3d0ca809c6b02f9b7b37a7e9dfdf8e8c49e61d34e85e45467b76a13aa8c56832ae8d06219b254d72bff5b96309b34af5c173f7b6157a3f3f56894e6010bca8415329df465b1231ef57adc61f0b2a9316dc0c4490a1467ca5489fa39108e237b36a1bf293f35738f39c359d65ace5f3da45d25059326257a882bc30a71e49634485e5ff76a3a405972d9450e2545ad74ad67cd200b7c76b3057ae52c96d3ce3411b512643260fdad97d245d31dd35bd9041f749fc1aa5d5dd66e9a6fdce8a3618e6d94ee3f32b9e4691104e5cd985b197fc8f922d45a701553fa59219057d144e2558740091322c71792e09856d92c053a83134de91eb89420c79d54b317b223b035843428ff3ab5b54825a89039e5a19305834a95db3df30af4fb7ac3a84fd5253e6532ddb6ef5a4becff6a24887db3d13cc5497a7c04ed544bdfcd12113165829a6735c19160fa1f4ccff522499762cb9018e20ca59d1bc60647c5993a526ed8d42ec4a553dc22d6aacbcabe967b6a552abcbe5165d29d75654085afa5425f86e953699d54fa58447bae2e8e0eb37424b3b0f426ad998d3912ea8a80e5e8ad79f23c4c64ecfa73011c37adf03a4c3373f8c2a632434725b5fa23d0778aa22b76b56808d0316bfb5f76627632d81ad93ab0c604607886de17723885ac88550ed00e1451651c244998ac3a5bd7b8a22d82239e3349943ceb2e14b58511384722ce5165222c64a030fb0294cf2c7299f176340e29c1ca31f72289565c8e082d2c335e82132ff2947ebd46bfadb93c8ba4818bc39afda5dc8089f3b1fa205eff8fd14cb58e257fb44e5e66592f248a3931c8528fc1e9cbf966ddec7c157b558520dfec953973a0bdaad4eb6141b062d9077e9e91590037111009da01203b29bd0b0cb072f927299d3bd0d2e1e620870485799df878f6dc4c35abee3844564889696041751dc432cea6288ec105b72eae211f0d7ff5cc653e7155f8cd338e551e6ec70000d020814000c11231d17031d060909178a0114030800060f0b0e012e330d101012111e120800030a0e033f03030644210d1733301b000620260003020139000435270b1c26073e030203050d0c052403060d0a250107000508460500024117071b2a04240207263c20210b09070206020a120210380d0402183618071f0107000d310a0f140b1326150e00210a1011030f180f0207320d0b125a202a3438120d0a000702260d2c170909010c200a710c083f270e0b1701083d01140f25151e330b0204191e031d0606091211080947260c08245e096b03190b1c120c311b6904032853030401021a0b010a01030501021c0615290f30031f03230323252d7c23022b06083c091e1804120c2c21440c2f130c2414041c141b010c47de20175821133f170d25078d342c09012d062a0c0d0e203416072c1811120b7f064ba30520031a6b120c3b020824074e23e518781124173724470111832406350745404c28446011734c2350301e3b381616191e285c33059f2219644b0b42cb5076424248494f5f7e38777a0000000001000100010100000307000410001cfee6c00bc649944a05	\\x28b52ffd60601115140056288d4790564e3ac05710ab20bdd78583ce7a11c6b702c48c9fe423c1b304daa4f43c609bb4986fb9a5cc97eb63028c78608a1fd401a9a0df988fe48d48638661beb17dc5566b0991320590008f006f006f928000881f39f9f85a64f9c23a51c63c2bd77e219e7efc44295b5f5e54f4994562387453de67c9475c15d1aa38ccb80ff04b44715a424f65f0f35342cf11a0ff6e65555f4baa9a462594273b485f410f0ebc1a0ca83f27240305320c571ea0a4ae8068c5577a205cf8639c390e8893ca8b8b1b341172333775871302bb86675138c5303a8cc4922cf430e275e25dc253e0ca7836695d9c5ee59ff0b792c9917c38cf2473318f9bd2e19520dabad08e2b350d51c382a5888fd76802eecc22a0972b72d85e9cc8ad4ab26bf90c465d5843e34f3f152f488a39a734cc2c434a415c53ce56fe308d357885ff4480b95b102eca55345de57813502231324b1b732edfd9e0030286660bda977ec4788085fd820d8abfad2d87444e286137cb9a013aeadab66acdeeacf6a8abb6da6aeb682b09dc35601e5daf6ece3a5a7febdd05568fbb353babce5855ad2355f7c63ad5b13daad51d625cc964501cbafd6d68e5679489b77fc171adf9e07c80242b262a07eea400d790ad54fb968d271992f2266065ca015ff3c2b2c22ba5cacce20347632ce23ca36b8fb6e694549e4d8e3daf7aecd96b7bb4aaf56705602577b4aa15c7def5dabdcd59eddd9ead56558fd6f5add5baea9ded9dae926ad2aa53205535a9de55af2ab9569ec7d5557b73b647b57debd16723b0031d00355cf18921a8436961a9e03c0acbc2e89e118e9f8bb1233b1a70838caa87b2d6cad330d134e39b9a70f5ce215ab4416ce80dcb9818e3ec109a8193aa529751da5e719aa60cd2bdca14
172827221	\N	\N	\N	1799176081.1414702	6	1799176081.173488	\N	\\x28b52ffd2030fd0000c8112cc7f200e4d6527912800f3f4910b5f2f5000001010810000100d5600c	\\x28b52ffd2048c500008036b69f1f021f01020200020080be9d3f0200574a828024
339709512	\N	\N	\N	1799176081.1416514	512	1799176081.173488	\N	\\x28b52ffd60000f7d3000045f22ea86c51e7ff1865e2d58fb8ddaa081b56b18faca27defb2caf8f8193d62b35489501ae3577cee45fab31f620ea70e10b9ca778e241fa3ad94fe02a12b9bd5b8f5b7129a877b13b261073b38f2c7d8c41dfa85fa62c7d9405834334e67c8335a4f947114b7e20d87f8f6ef836b57035f5eb3ac98964bac94b7861bfaadf689fa87f8a59b18cb7365fdc065e2855fd125e39c35cd985b860eedb3cee41a2cddb181e86babfaeaeefc434bd2cafe492227876fbc8377ecb9fd65533e987b4e3803e4f00f69d8121aea58ddf015afc34029c6b3c030fe47c9a90f6f3a190f8f92521399603845de489f93dfae9be69b8a5456c4a8c0ccda3819bb88c2981e854ad938a1f2998c0011f6e924ca80f72edade4a84ac4414378c812f24c6f52f40b505075157eedbb59555fc5b71a34b87cbd503f3714a0f830c1169b878df697bcb8923db70b7a0206ce9a2591eae75bd1256f7d43adce5be774b09cf67e48270526e11e83b6551f6852155183187e677f3c2c766f54314c9891d2e3dcc08c9bc00b29f83baaabab08a7fa0de858e353143c3c5dd6c96c7922f487c77e94c76328f78c65d7b88387d3c963b11014d5754b5dba0f65c0fb5e8e62f8a77840887c6fa389ca1e2c94e52018d1796392a07a083c886fd3ae70afda6b81e5a07ec560f36a30241631205ae88da9234824909d4ce225017c3089e7431e47313469fee63861291a07029f35a20606060b09bf8716c5f7248a417d17b40d75849c918d039b0ffe323c1d2ac53891f267657e2cff21d2811492976421582bbf21f7c718e3aeed87e75746b023103b5fe4e05b05d3964d511f027816ec055d37356dd70a270a4a552c338381029df3f96db59ed9f047100245549a007a1ce214e9a1390bf3b54825cc9d78f1314648c66cb3bb8debdd84bf37a03bb5f1c46be6e74dd671af75f1200d6e523e9d124215536b04453429958759179ae703ff346302e3ac6feee0a2153d7118ac6c1ca2b06f1b8e981bc163b21b7e0df5a8fe221e6899a097f47aaea93895ad80ffce417aa918b5e8cd00cf8092f1a5ff03b0330f713cb12fc129aada5abe6985d728b5bb532a70c3498375a5a3e8613bd670c697c7c1f6024b219fa4b48ab7601843c28144592db712df25cdcb272b03c2c77251005a96bb3fe0ece334c2cec1a80446b3f738728d90401ca5388e76f4e89cfde67bf2f1b4691439dc07db2f0444c795fcef9c9482f9e6ebac9133c207835597132f68a9045323663e5386c5fc53fbe29211999525a15de93a42d09b80c9b2ff719b9790272947159b14cce56de8679f84010dfd4aba5a302baa2191519fec768b2b6680e8d4a7eae00edc493e8a747e5c84f73eb760f520b665f5376ee1470b1a9141b66cd092aad5b2fbc8b8b9b61d495770107432b5b0b1c50679ddb359cb5210d142e4ec4b1900000000010002000002000500000200000006000007030001010100030001040101020100060a1105030803020500000502090806140001030308060a04000001000403000206020202070b0000020109040602040300070402040002030904000c000000090103060010030701010101000b00060a01020d010805030403120c070205060100050a0b0606141b0905000e0706020203070219030a06030d0000021107090a0202051202110f07040f0602030600020d14030d0403040211130d170d0209010a05010804000a0f0105140101000004390d06070c050210060423020e0429040a050d020c000200041409091108170c0c190c000e04230710060403081c09082a030710040308210e0c010d0e00380e111306102c042a040f05030d0d0703050f2803071b0d092a060e0b030b0905010214213a0d0826060e171304393f040c040c17181c25280b1b0b07340b02141c1b2937072e0843080e0f0f18000b0d1604481510512e020c0b0c125f0b02153d1c02224e3d461e2e46022e010b74290a401f01041b0c2e3a0a0c0d011d1e140b672e161a233bcf080d291c2022067a977cda1711290c122784512329392ad24a1f192d6f151c4b0d811556046f034245182f086520100bb94b554940713e953f48256f1e50093f280207171b9c6c26acbef000010002000101010a00fbe73ea40858b9a8cb0c540357eb858dab69881821288525600354	\\x28b52ffd600017051a0016f9bd42709e4a3a32604ae683c1c3c187d1701a963c45a9c0efc60675331c7b78368ccfaad8ea268989b1cca145b906d516ccecce4ad958f270347f54a2df5acd92b6654a01d800d50086007383c0f4695b343b874e0d4457d711a20ca5a4bd3f69bafc308d217b31274cb79079b0795887a4c2f0b050785531c3d6e06e776f10d81e62531be7c7e66523ec5ad0131ee5d93caf0db15e635a32b3b24d3370e55492095a63bcb0dcbb62d5ba28cd601087108d6b5cb72d514a6b6a5f7a5a69f6c259132aa7227596c0a2866e80a2c04a25794a7db36562897b3bcc20b71be44a146e01b2e696a805c54c6dc71eb1aa96ad42dd0e20b254e448a9f1d164b50787c396818e6879528666e180c81273a70c43c54c690ac59c206edcdcba2df9f233e5eca91878472d2138d6aead98e647438a28707b2c37dc2db0c4daed6d5ca0958067eb7617cec6dac6e9f1e3ad089f3e615c16ce45dd8f9d40aa191e30300d4b3a506eb68b4349a8342244eece36c1f267c2ee16d97af97a73bbf26202d662dfcea07de8d02688cc6ea963c41eb7be2c9e2a1e4f79bb7616d2f4864b64acb8c632220b04039690c0caec12add3d2edeedeca114a8c2a464b9ba3cc4a1193584d118d5796f68cfd764cecea0c02850bbb599c9028b4e5dab289dab83ee519175ada93c50264f1e4da5809ea42b764051a91cb4b0c020f182a02f6ddb6ef92fc0db455c16f5b7d1fe9e73b18de24e917b8ad6aabad9ebe83f67ffdcfb67fdba44f89947efdad3739a73d6ddf6ffdedabed695f3d6fdfb692b6de9ebf6ffbae5723fb9f007cab2a69b56d9fe8b7af62c0a62391040be3eec21d5a06e5d72e5590b72c3b72a4d410712508b75b3e19fa1133d0c9f159bda5310709d7813d267a36536865d64f4f3fd900fc0b557d0e2afdb72f784f5b2fb4fa47be91034fdbf7fc4d9e9ca44ffffb014cde09ec225b7ff57dfab31edd49b6eabfb65fe45bffe4eb3df4027dd1d52f60dfb4fd7f5e6f077d26ef43f944b6af49f615751ed8642daa02fff9e0a7e7b42da556e105d8ff0fa57afbf6fcefdfd4df6a24a31a00f05ff1e0802c0c00f90740e0b85933458826db533f5ac88224ad0eed6c06a6f0ad87316dfb9f95306b5d3b6d1710b852a6e950124040f89880dd5d703403c3080e290069
351854744	\N	\N	\N	1799176081.1417606	114	1799176081.173488	\N	\\x28b52ffd6090027d0b00341669a34a33402e0a30fb3f063b374f34ca9952bc45a7aa32b7230321b7f571ea6a9feadb45c9baf5200abc2b7ba7f5b30f804b0a130a667301081e67f722ba9fbfc00d1169ed474b88d04c2ce31a118d81ec6361f3f2db9c10a2c7a3b0fa8503f46966cf48264ac7a2d228d253ed8cc0392c87bb1c5477750abc64867e7b066aece9d2dd70258b9a6f260b37c3e5e18689a064ff4c9d54c09b7b78f4fb527491c85a42778da391f7610758542ef774a7513ec88e999a104453fe9442566f37691ad0d0bc558a402ff73ec8c04f53baa1cafacd6d487f275dc2bddce84c4bbe1af8d55e0a6e0401073632251f08000f0827070209180815360c15121502300c03c708870d02155e12180638683519141e2606352c0a7c3a217900d42a811d033f190622b20a768a336754ed865337372c621443f51e57a61a902e0496390a31012c061c3de72952d4161e0a192b25513b0eed3a64f7b58e00000002000102000001010200031000c7ca572c8ba729	\\x28b52ffd605804ed060052cd31372073920ec07d2683cc42310e2224dd80618a56e42d76d251677802213210d2752863413159679d11c20ac2deb3141f2cc1f2ff46b64c010e265ac5f8a022f65b2c36a02dbee2bd88bdf0bf3f14e87d04eddcdf2f00fe6d71d4b1b7df504d1fc2075de3dd23cb2c91641664e782712792018a8153b15444102c5d0cd6e073d195f0bc1dd340ae5a1f281b0b8a1a56f6bc905261a35910196d99e1642620a8309d4c0c990dec444bfd64cea0b4466e32523489d476ca6ce9780801c9222656590e074c69e54023060085572a0a037a3b0a9e3a0598ed892c1429
588119554	\N	\N	\N	1799176081.1412244	440	1799176081.173488	\N	\\x28b52ffd60c00c252a006453cc8d695482abbcba225bfcda3a16f8af0bcd1bbb120c2f5ee21d781f8e6cd5ad7a499b1bca228e648048cd7f15ef86a4012694c504b4325296bdddceaa18b92822c3fd00805e39896979260590f2a64a3cb471cd2ddfbc213f11a77ec94544aa0f7b1a7968bbf9d8e09b1bf5ae781a1eb1bb9b7995452b6b5820bf2e87d3c8eb0d7f948a4163883b344b4f9e3128c3ef42435abbd496d8fd738c215cc35d91fa0e505cee83f3185aae82f80a63ac7750db63bb81bcf9f64a335da465f32fcaa77d1d0aad9a2824087af52563c268a7a8534df82392e65da8d6d7d2efac002e4ff9e8b2a9aca1af300358040b4c8cfd7d305eadc44c3d7e96a5862b777676549de0fa97c2f9decc6861897234fb77c8015e18d37eccda3aaea689aa514c90a9939db079cf476cac688b4ceeec698a9e87e7783f904ea8d4b9cd3eeef1dd7b75fc81fd7494cd6334b38b9a7bb773c69ce9bc753ffca800d8ef19998504d659eaf77e9dfef7d34a232df4d827e930eb79fa2e383825de6ec1c7a6c3cc1694c6e29551dc8bb17f3220f09d0441afe34e23754ded24d5a5599a7898b65e30ae31ec1cd56fa85f238c68ccd1f1a38692930496dac23a708249d6153d765e6e44393a7133456f00885675019750fe1f6bae6fabb1bfec09735cf55eb1cdc2ce906d0c5648e2a6ad5db5e9df2ee5b20ddfb4634324daeb7292ad182e459d4ccfbf1cd08ef59ec5e6972d8254a8282e0390d0f789f5041b202459abc19916f749dff1bb2cf88d8f5a518c38df0a0719402a9e9ee85e2db2da6fd8c408e3cb1382fc99d5d38e7792cb999a2056a1ed055b62979ef2be9e896554b0a89021d46eab327306de5fa88ee0ccc5905da02ad44eecd85e2fdd9cf75bdec7c1527073144647580bd3a27cb218ebd1c45bad3586a273b9e8510d3efebe5a04e9f916200205706472c2aec34f302c5b60800702d635ab8eeb0d852b529c3d4c54812492f6a712dddd141a34dd09d5f3949e1d5273f8c1e16d3577525c57ca29fcb95c7f8307abeb27f7c5dfc5d2982ef0167f6c725c46c1a10e290ad739ec4c9b00638f89137c559f433a32efc00598752d9d63ee310706e208c80bdf49b6dbacf5b9c839900f1e89ebe49bb054f633a2d8f2f5314ff82aa5658861d292609727fd9704faf444c84408059e9e0474163dfc609bc107a0dd21012566c2afed92eb51968f9297fed8dd1202b26e3562270fb802d5a54f81b9c494051f0a1f09052b1b060400080c010e1c071006021112140801002212031b110802031c1f07020a160e0000101b1c16120507011b1601031b17121405060008112300090d1300101a140c120b17003b0c060a010a150c0a011f170d2402480811170300010d0e0a1365270a080e0b0f15090147071b03081215110901091314061c040f280f0d0108010410073c0b0308030c0d1a0e0e1d061105091e093e00132702282d1000000811041a161907110414100604000f062b0f020b0e3228010b0c04140d201e01051e031e120d07250100080134041d08090b080501000e032d01080805080e012e0814261e0b0744172428160405040a1c020201270208100004040327080e1e1315032109220031682c49181c2c0b2e0406370f040a156e013200022e0c290b0705193c12325b0a4310130607070710112e16170504071d810d0684202d0a011029218d0d1225333621501c1d235b0d056127000008047f0a24060a0e002b09513f340b0c0c1b040fa33a99000f09309e5a10056d0b211107764c102b274f1b667115010630e70a5e3f5a1c162b62021d44222d0a1dbb7f17a227068e464c30d245132925b26e7110805684e79bd922a70000000000000100020108020100031000dcfe0589b954a85201	\\x28b52ffd60a013b5160056b2a53e80aa491a0369cb6ff6de5445b3bf721ea68133b294951f9704f96b884a26f6ee913d7bdbafb6e600877302ef646e472018bbb2a6fb5eec687ead912d650ac300bc006e001bc5ac042d36375f76e54c1932b549a2a02e4617187d5523c612d148c0048a18158e1a0562fcb8483dc8ba51a2c9501955b481e27331274e0cab342159dae2c8c0a8306380b51b66a3eacb8bce5ab4eae263b10abc01d273a7c5ae13112db8cad4024198f28685d91c36bbe4c28acfcd5619d98d21388459b03369e396cd4c8a8de460f78a4c4b891a297b368803d97a4018118abb2b8506c3c156483304b7660509c9f7e891a0fdaaf8f123f62150191805434b260c0faea9753311a5c816d905486291c6f09868b2ebb66e9fa230bb07cfbe50c1874dcb2bec93b075ca0c583dbb2bb51b653f28056857ab23c016723bd086cb8b523ab3adf5fae256120cb8acb4446bbbdf1936604f585458686c9f8574a8cf95b63f50480c8830a8910e101ee03a00fa22b466bf4206109cbde589f24eecbeb5f3a416c2ad0a5a1cb3573cf2ace1a9c41138fbe44bcc121766e2de71eaa0e513dba6b84e8b7629c3ee963d23b03b402c959a5883ac385b2b452546143276b7968b14af20b0adc699578ef92b2584a94a2f399d79424d553d3f979afa9ae9e9effdf9207ff8e79a1be6eb303ff3fcfccc150ecfbdcca1bea7bacc675a97677affa7a7bb9529c700cff33ff3d43c15fedefabb73bde965f4f8c658014363a6b4006a42d776e9c0c45d83191bbe18bd10795b473fb2a2db9f0d69a864b86a4c122278ea328719757a3ad41df54b79e6f4f54fa6dfbdbe990c72ef2965eaa77aeb4e75cdd4bdcbd4234b0f95c9043335f7ab80616aeefe13669eeb2780e73f75e609d74f1895e79ff9fa990987997feef44e00ffe73a54a8bae6affa00ce1600c1ce9b1f0096a4bbf2d30fa8b0b40628c9150018c12c87a1d5130250ec0cad1d8e302d0c25606bf2106e694d81e312233bea1312da69b62e19f6d2
719327240	\N	\N	\N	1799176081.1414425	362	1799176081.173488	\N	\\x28b52ffd60500af52300e446a19ce4f36a35f186e5009d7176a44c59b19712a304187c9089fcb6d0be452f14f0d92c9352ecba2315c06fcc7571cd3186385a513fea26ce9cc921cc9154f901a368dbbfd333c27faaefed6d07db4eb20c4e7323ab27bad74ef9f6a23668ea27e227eb7559e207487943c3541698e089ae2cf8b619e6936fb2f3c074b6dbe1d7d865dd429f3fc117af4366f46aea0d8b82083c9363561a04fe8a8c35078323a09a9191d434f2e0bd247b1e282033086decbb6e349d8b44a63cd464707246c91e97de36c44fc67f61b7afebbb8699ef35afb4224cf5e88d080a5542eb2b544e4915859f2bd640d1577fc1306dceb9b73e7eacba6de134ed82884a53f18753251983e5f0fc4ca8d6b1af33c5dd70fa018e50af3accc7496ca6086439f41fcf5b714ee2423c3944ce24a7e777a39cf469a26f99c0ef22533e146c317b8f054136054ef71e6e390e9329c5eec7283b2feda0f9462e8085a423ac95eb712014327e26459e4a60ba2c1e98e4f4c2ca922fea500072e50c4cd32f7536b4d7964a99b2c18691c0b0f5113a1f64f8ac4493e93708f09f7a6dc2cf6f68928bc72f47a99ae3b40773286bba911fe7c26a73ece674f1ab0fef23bf76ea33e8477750d1794168cfcfcfc803951be79824a5ed9bb8ef730d043af4d0924ddba7becdd76525655d3f8f003f1627ba04c535f55bb1a6583a7e3cb4a687acaa356d71b543cea990467fbff8d091aa048e2907c73055d45d6fb4051f1d8ed7bfaa88cefc32d21b5c11e6c8dd19b60fa7223e7d73ed39a3d44cbf7a246d05a0f3eeff09dd8f0d03c231af356bf1a96ecbfa9d08dbc8b9614598b53029c6930503edaa19677c17219ebbc6d7d39662b2c4a23ecee8650347f0be749fa01ebcf138619b1ffe62d25396060c48ba81a8d7ca36e4d716ea900ba5aa93833513d34aa39c4885c424933f43acfc7d577de6c2e9c5b75702ada531d2588a4cc46aa2d1c119421df80cc55f1a1c8491ebf3aa1516be3262e86098e418332298beb8399237331fa3044a158109496dbb078a14024ab00d0b966936090cf02529520703340c81113440a9b52e0574400535330545530d070284f436014c152978196006005a1b6621040d280d06316daf6b54161f110f061232292a70193a18579a072461308b8c1c00310e022f16062a040821330f100800230523052b0701268d321a062503071b1f2714170bea0c0929270c082a142b1900000f4700031014056f5602040b210e0936291cfa031b4e062b283a1603152068060011081712061111041d160d0b23150c170a241a0a0103091405043000000924070315031b1c000301011306211a010b150707080804061201010518020a15020d0302060d0516121e09071309120c081500020c00000508110b05010b0508130d22190c1301000206070a0904020a020f11250401081101060005040806040806080501010101000a840400010106010107010000030403000102030302030001080006060002000201030101010001000005020200010000000500000001000000000100000000010100000000000000000000000001000100000005004d002e0004100062fcb84cc5120a43a3a754	\\x28b52ffd60f80fdd120096268849a0564e3a0223c678e077669bd8f6d3c6c1c748fb5d9b169b35b46131260da4a5820f0e5c088a30e8c33544516a82e731d009c10fdb1c7e3a622399f746913fa6da06668d5842b64c0185007f006e002516ca35a565c1e656fe60a5efa157ffef648f33ed402105c1f61294a7ebf4c4148d7a7d65f28488880ffddfa2590a8e88dd6cac1c76185e11ba85fd3e580c68d00132250f7b096484d44278a91839eee03a54b8285227085f26a45cd57606e349698c782058f5d1a19999e1a56ae356c59dac22d50b2a6012b84828b0aff3200841a18604266ec4e183fae115e8e4c7c8cb9297d2a788914f62761a4ef52732507f1049af4236c2899821c11095722d0f114e21cde8688fc2fa4fafaa68505a13bd86db6fc5b3d02d59ae300421fee86809ad594eaf0ba40a69d59051ffe27faa44836c5da77ad1c316d006175ea3902af8926e2ff04aa9d58ba859931894e153d0a33d6beab56d9d4ddae3c6c8e0ecd21763e0a7cfee91303eaf9767f3dabbd29ede05b0def1bc76cebb3536e071bcb340650ececcd104f0ce2eba5dbb67ed73d119278d6bc69a17e63c88a4281d7056ac6721f4d1e4c71209231c25fd5714dfd8d6cf99b4943dfd06876fb890f1ff44124055605e36b6773bafc775d9da24e0f38cb9b11db471a4cccd3ac7f36573bcf6ae67cf8619835b77d7f62fb79ee4de726bf370c135d0336bddda7004aca7a7c7f5acd9c0ddb935e36ce76c1d9bb473c6f16cbb66bb679dddf36fbd3aef061600455bf1e9595e0114a49538638956bb406945232cfc02d601b7e614c85d5b652e421ab4a017dec89500fe1cd9655e9ba7a6a049b000a4
799269208	\N	\N	\N	1799176081.1417136	68	1799176081.173488	\N	\\x28b52ffd602001bd0700240eedde14df728d97a1b611a87a4847171c06a037bd6f6d1896bb60e5c62934205616e719a9492ca192277a88dc715ebaeb8a697ebb58bf658fc0244c39e10210e6dbd61dee1c3b13efabe48590d56153843c778db9af5721b78080ca943c36262c150241cb53f203ce5cc06087135a96853c5e97c5be9e3f4b744614110dba32d2365e4c2ff745ba5e5fa4d24c5118c5f91fad0c21bb32197b1634550f278119a2902e0d6b492c261a2b7c1733522e2412d52a083626f069095037196fc359e480891c59cd46f12455bd870357000200010002000000030001010000010107000002050700073905683a04ef020d5d4e805948740052	\\x28b52ffd60300265040042481f2b604fd20130132c94a16d88533088b1f115484a449a3d45c1ee41bc28af40e544e2de6b02a8b6f786c84e018e4e231aaec1bfae1ce61c213f053fcc84bfc1ff44fed8e799e7c3370c06fc712eed1add106d6b12e9e1e1659e40e9832ce22a6a99a2d04a87d1513112ac4571a4083ab5ac62991425f4d9785165e9650a030015562ad206a03259200a
835158106	\N	\N	\N	1799176081.141547	573	1799176081.173488	\N	\\x28b52ffd60e810c53600846c8cad82290bf0e18c0f5ea1400f7a3cc0c386cb5d9410320c53eb5a064f8b4509ddca10c50bb64eddbd0dee234257d13fd052bd622a549ab673fb72623816dcd2942bbcc2b9fa43fefcf3d4f7a32d7fa8a1f970b3b73668c10a8578d0e7237619d3b8fdc3910106024e00f6dcabbd613ee448e4386aa225c9d67f3ef53eb6328f914d774a3a92b0ac9295c4ee3fae4c1c9c1db3c1f9eff97f6161dd6a1c79bdb0a6a131ea7df963542bae33d4921a6ec13438cf9ddb3a325e0e19b39b0f74851523b3ad68cfce62d90351748ae720aa59cc7e932c2f2e1be932b83115f2073460d56e5200e2440aac6b4b154f1f78dd1abcfd71900afa71be6d501e00eefb071aefc686c69b6b24f83bb2da94c5b0e5aae288790e1ebb8112cdeba16381257a76657be8562ccd030f53959e61504e7443bd02659e0be4dda284ea2248f2d2c3faf00dd89d5ea1c66cec8615975c6cad0e854cc664587fea455a244f1dba14005ad87b6d98391b10ef76ca10d1e20b946e99154133db25194f06f2a9b181c1c76eb50d4fb9ee42d81d604a0419bd52b766ebfd9d63814bff6cf22bc63c7a8c272e41ae53ff8e0c0a3f1f555fa9ea3bbd2020b6ba7e16cd54cafd0a8641069c568f170935871c017f9afd6f5ef3158a49597285d16e8c8d6bbee18cb0a5aa8ba0b68a59eb004ac5836d9635065d33086e42b4d3144d9b3a1c53473ec197e9ec0c3766f277ad626eb473cb49cc9bdaa597bf2483cf23340e8f540ab6ea46ac6ae9a87e227bbd5a9adecf136eb6e156b8e707d9921a3f93f062a55034421e84e719db4f12e4dbf10670d58405ecc2f57e70e50bb2ac33550c2a6066e55734f083b24b0cc3fa3603c3da8d885723fb3c7677f4403ffe5b0e0dcd79bf4a256036c7508fd9ea4e3176aba71db608a7d83b874e978811a6602aa78bed9b6655f7127dd5dbc7c60e6a619105e07155304b090b2a65d37f1b2cfcf26a4ec4953024e294ec6e165f162cd14d58242a9c0604cd8dd4bcff42c3fd08c4fc45eebd7edb3ea1104ff8d2e2490d0e8cff719d1962b6918fe7c58916053d2f73829a56edf401b54c81386bcc6db8c85f1815ca2d54eb7d49eed7d470da13e878e98a44e9fa76d8f8c1a1eda053dbba912df99bb6203a55f36f323199ea7aee3bb5a6427f37e56ef2ae2470fe24fd85b56dc57ee9107015f406240280e10b8cfacc7b0ce767b5bfe6b13c5171c21ba30806079bf770a076a33ce010519cd821af8c0f9868a3f6d9f3739ee173c3e35db4f41d94a3da0cd4c453b152b9e717a092cb4ab5591fe8d88754862b4fc5ef8144d7a9d40efc3123f7963b913b5873958b8b716b324bd80c5b50413580657ee8d7d329313437b57b727d20e9819c6eafe007aee2488979fcea7c33a51876582617c3a12a3e21f518c03cc3f39d60589b1a19af6d9624b7d991bcc787d8279c8e6d22f4735bf1a9eff4344c7134ea0d8f45cdc45b02c9d48c9c3e00fc92fe9f417ed83979935a2634bdde4d8c4a97ad198651f184decb180847f70db9e0184cb02da2d8b2690f39534c5f67661d25ff98e21fd4e726542169e428655747651fff0120f82c469c7e18a6e7ec1338f7524e4e62f4e20c0005031006030a0a3200011a07000c0d03032c06010b0c0b0619012203070c011009020c03001e0700010119010800010005010a080d0f0106000203231715140111040d071305191110020b010704010e1a0c030307060904160e0700080100010606030c39000f1f041104030e080001081b0010010401040104030a00081304152015050b10250101020a1506111c0811070b0a280526120e0603090406051412070a011d01080a0800060801100c030316150b03050814080727190b01041e1215010903060c0f0410100103012009041a03030300090404090001080c0b010b2207342b160d05010223170a10011e000200090100230301062b00011b00040105090706031a0800034514021e08000802320305140805010409061b050e330107212131180e08050615081902040909151709160d002e010a23001d24080112041b0e0f20010f1015171618050409130a2909131402280007530708410e02020724071b0206100b1c140c000703430e040814380401160e030306000d080f0514183d101c06020518000130021b24090212372e32092f060a0714200d52011e1411080b23212f000e660a2809080653376406030c1e01151149012d0f0400081e131d52305c0e2104002004204941160423112f150820120405000416084a2e1a383c0b090a285c09031f0836220906581b10290b01ae1d827610020b2c3a870c09052e1a7761a30607210704644c048041041c0a0a1119220c55290a2b4281072fe3362e7e5e904b0881935654f304192d9646093b454e37320000000000000001000100010001000800051000f3f08960167b98af032a2a	\\x28b52ffd60dc19251d0036fdd142609c4a3a9d86f27ee3c0a5e51f29d07aaf7c21fd1e7e21df6d9aff5e227933d0a4d44eb65fa6e67eb1dc184aebbb6d3ad257d794867430b7d725d318d608215bca14ed00e600a000619e52bc0121fdfa6c1f77685d22b1d2b2f74504a500f674d594557494c34eda31ac6475893d1583200f9371a26875694265d53798a810d0a9c0eb413e3631e614883b50da9a2a7d40758c4b2b7417167a99b5319984540fa91c61a414b830d35e7a58e47c2220536296b3b324011347dadcad11c1fd19cae91ac7b6e34186902c74163c05208653031d034eea2091a5816a707423d02de2e8504effa5797abe0867cc9500936cb029360de36c202094f4e0f6bafd0ad1d212e45943d1c7655788b275922439acbc3366c2049952a73aa434865d6d6c034378981df11a933af1c60b54b789766b2645ecf8c8020d1836420a5a21b00d0ec320643b719e54700087157c0da707a8d86d2cea2a58299527ddc7b3390736109119429b2e2afdc943a721555337018d84b4d135595db88744dd4c1db55eb0359cc0b5a49163b2bf98b55f9b29750f19626b5c8da457ccf9302c1bc2e593d2f91a8303a40320d5c0e2a86c5c31ea1665941ceee9c11071e2e0a157dd694618698a4f7d4f3ea0756d8051163a6e89417b295023444bc7747851d4cd4583051e006e51565e531add5b43a697ec88e047d7bd862bbd8196d7672edc6122a8a399cbe18fb0245b78d0ada682a7b775858635d0421a22ebea36224b1ba510bb5b7ffe5f73ffc3ccbb5fe2ca7fddf2cbfbbd51592ceb5f835eebcfcb3ee7ad5cbf272a9abc95ff2d6ed09dfefd978ddff39a3fff2f99c87f92f9dd72ffadf5ffd6a1dd3dbf9e5fbf7b21e67f7783767ffef7fbfdf755a9de8fdc16b11eacdb4bebeb0c53aec4ba092ad00db08a8366faeb2842ba9bac06e9372d20ac05a6c931a8b221f42d1d5a4298b250ab82ebbb86828755d6dd5da6aba4e4d9b5359a76516f7358fbfd527926f2fe5beeb9cb37fa77403d339f17e80760aef99ff7affc73c9afbc49fcff24b2793edaf35de0259f78e6f5f9f7fcb97f35d764e22f717f7eb734cbf22671775fcb72ff352e6d79dedd7ff7fb9f6ffccbfabdd2cfe5effe3fc685bacf26957cf3e7fa7f2bef4ddef379f7cb3fe5999bbe95854edc5daecbbce7fe17e20dc002feef032200ddb1d2931ef9074810fa667089a73836c660ec6ca6b1d0151f22b8f120c076ce240c803f4230adab08849980fc05792374c71dc0669acc359d1fd8cecceb3cf6a806684aafae0eca6c3ea6e8d70b0db40683201eab00a401
877450061	\N	\N	\N	1799176081.1412883	56	1799176081.173488	\N	\\x28b52ffd60c000d50600440c70476329961ceb1fb5264cdd34be686d03d4b4c981a445aeaa12c24f5a10983bf72e1750a5ab79e598113751ff98b6bed1a617819c9bfeed2f4966888a73ec89c6f52f26e51887603a670670eb2c90c71c816514d5d5712514d7901c16301b4aaedd8c90eef0157b42920d0d15cbae4238e7182d9a19daff1d2a354822195291f37108c08067ec4d2015b92211afff9341329f5e120743083919091514dd54073899eff40860c9040604060500000000010000020102000001000101010006014d002e0007002540e1e10ea2889054262c035d06cb7d2868	\\x28b52ffd60a001d50300a4061f63a27b2c9e9b2765def41f1f816cf035831fce1f8602d9a8ca631f488f1f8f471f1dcbee8a28e21c56761f216c081fbdcf1f75241d3db600110000010c0220010d1300000719010101000600011f17000f000001000100002a0700010000090d0200171e0030ee9d3f0400b52b2a81b834d8c4b76edd19
842437534	\N	\N	\N	1799176088.2149203	0	\N	\N	\\x28b52ffd2000010000	\N
635832135	\N	\N	\N	1799176088.2147317	326	1799176088.2453597	\N	\\x28b52ffd603009b51f00443e4a1c9de4ce3f9cd59abf6db28bbbb6736822785095c59c08b7d2dd5f7434d63dac95b7de0727f5144f87387279928fa686ae07ede1bb5a361358b97102b98fee931339e9eea93250a2b12bfe13a2f997db5251bbc734626d2a47299a3644cf4db81fa8820fb7fe20fd1bc7306a4127646083bd74a0e2974b0b06a96e38bbf1702d7c868ffc9b891eec6147ca8e93ec5f4e30ee9f94457ab1185af469585af55b314bc2c9471b32541f9e92fa6d1a1a576ddd6beabca54ea2084a0308f65bf06bd5fe7c0254c69d196c1a9e82b2199480985b8e7d57f568b4f7ee9943ed49915efe067d71f07f77636c6e9d164ccc28f8452430696b4954797fdec80b6a284702110dda8cf5439f9188d4a9fb5662a37203747c9f8a5e9a399dafb425190c8c2bd57cf3c6c122711dc9e833ad9f50c6d1bb903f13f09ef8e85a50b80092bbb354acf23e37d6853d2f2c7fccc3804a6d6dfc575aa72df9d7e2692f85c4ad082245ba1a811591fd6b70c8cfefaa0778213f6091b7e81b0cfdce40faabe5867363ec6939250aed76540ded55a12e890a76183f8700297f3544a627beb82a772ad595644417a698f8c97b184df6ca335f70abae05c359aba58eda0380c9aab4362d57cf6e7586ef785ac625868c8a3d925b6089243943bb172893d4bf5bc23e4c6d1fcfce70584bcca54b1315cd4e065a444ddfbeaa5d081de7b6b2fe3dc932d117ff9dc21cbe8164dac6bc2c9bac69b89923086f9ef668ef1f1a60f02118e280c4028a021c265106a486b8981912a84304aad873a936021a203f58379a5f9b381716997186753979240100bf10e674b64b2e28baf83d3e4c289637ce923f5fc3d5e75fd1c0cb134e73f106345c4b2941786ede2456a89f8938b74b2fdd1781a579707f85b20797f451d800da469100000000030701030105020c04010106010502110010030d00050210021e07010c07080a0400050002021d0801020b3b0009001a091502020001010702062002000f09120b1101030305190b010802140e1a2b020c0205010d1602031a2c0c0d00050106320e0708561b06051704090922190c12032b1a01020014082d03040e1b010c26164e230b011603030a010b08132e1009060a07271c1106010f03020202011b38000e070135020402140e4c0e1c0e0a0716022d2308100804221018041f3c14223723031d09250f061a3b1616040615271c115b29034f1e2813060f07042b02491e0d015e841f2e2b004f0c250f85040c400f2408461e0410321312090900c8310d46351f44064b3705171bad500b517d0c149825061d183ba5d34e4c88e360690d037a00583d5f6c2133722715e3a7702e46edc0d3123e6f02f705610c5f179002450000000000010001000100000002020f000005000f8107801117d70004bbcea18234	\\x28b52ffd60480eed1100b6258448a0544e3a16bf52f10f0746f82958616cb4ddc2c23d7e0f3727d38f706a90c7dd42464c6af3454f769404df7894fdffdb16ab1d046ef5c7955a6417230a7db541db6b5a4fc89629058e008b00550058583a62964a5035196e8d1f9722c0b02e1d3316246028b8e289515a7b5924202428362a6c3e2b668c2e70d52cd98d6fbd9cd646043562b906b52ac886c75ab0a81dd1202944cb990c9913921d34b66d4959590f20bb3304839b4aaaafdd5a275298b6d28276392c70d742869ca22214a19715515816958a70aa6c8735d0a2c5c6c8ec8bf8228ce76bd1b66bb902bb633522bc7abb418a1b54560d554911675c10e94860a2b4a5f06583601a1080ddac26ac909fb2a7261c83d09bea4a5b3deaa1313d58b001787b5aad9e0a37a6760a6e408ab63d5a9f1845dd9189365fd043011ffb64dbca55f24bb2bd5f706b29280aa12b1e335abbe509e1a20c75593840c838db23401f7e4f2bb5bb3db03b505c4444823f763d5a6201fe7fcf31a730d6b590ff55ff8ffef4bcd9a6999ed779e3dcfe7ddf2e9ab3ff5fedcfdfa679b13ddadc266df5b4195cd5b63ddef3fe348ef5bf4ee78efbcf62fbc4a16f7b43bb9d3106b37bc22796b4db72a37294015965829c2560930323a43dcff334cf56f5cd62ab037cfa5eb10ab875def6cdfc732b5752ade3c7d1f6ca7ddb3772fcf50660dbc7ddd6dbcfcdfbbfdf3f6ffe2760eb6cdff7382da33e79f2d6f1feed7ecdd5010e00fd95404a8364c5a745b9029e0dcc74271402495b01215613b32dc6bd374d7b72e22f546388599853
665194448	\N	\N	\N	1799176088.2150059	158	1799176088.2453597	\N	\\x28b52ffd60f003651000141fb16c94b6d0942d4e8882058327c27ab68c485dd274d1433084c3359738734972f72b808e488e34fac6537c7d959d303c2cdee02901a5352d0b9bf59492752418f808e4a0c470db3ef9a334b8a7d29796a494b09d7626d6fd90045cba72467bb69edca45fc3e9aa59d24dad775f8a88d0e8ad47884eccbe5f4a31ae48611506e07450f152abb6a3d0a0c215af8751e36080868f374e2350f400cd738dfb170646bf768b659e3b3d7639726b4423ee39f3e240c8a603b780652c8c84aa45a88fe17b5b6ae598aa4a96c9589c43231c861233470e39f5028f1d1fef82d3e855ef039fe12832c02f68742bf0b9df0b334ca8b2d825ed4659243e146549f5c5f19ea49af5f713743cdbb8ed0e03fd2dffde06c05d77e8c1aca46d4a87cae7e68752f7f5537f5f500b817276d5856694e5c1543c30a21c273077940679529e0a3326df5f577670201cfa882d69eb5cac5b31d645c949112c2a7b151f6c058bf781f45152b520114c6c0547ca284b0e2a2b024386c247372d2496043e7a0313aa0e2a0c234f0d011a406405321065172c53673202183b00601b513e002e221c7513082e3901067a2062287e021401211c4d451a1b060a023e1c47051e5f5241c1090d1e113204000b0612130c19152127020b031124060124ae061b062803000702030003000000010001000100010006014d2e000900da40c506a0021c071206579020000008e3de701ea14c01	\\x28b52ffd606806ad0900f6d1443df0244d3a94f404d475af54e7b52c3b14f0a18663068564bf167dbebe7d5fb6bec93e3d4275e77ad619760f5adf2b18181aa6f9a052bd0d95511d215ba63d0038002d0095c242166ebb6f9c3000ff7284c4445811c85b09804b8bc408f8129a52efb3a3e2d2ad541fc73076d25f18afd7ae41e1a1fbd96a5e701a22e88cac28030f30a42d77f05e0c2fe3f65d3d0445f967ae96f01637cf3d3871192ea70e69ffa10598915de8941d3fc5d928e9411ad7630e0f805dfcc7033b7ab49365b281bd2ad15e2bd83b4a105bd3a2b9ebf5aeece9659d406659f4ae454ff3fc2e6243564acfbbaf162ca50c48ac37ec49adbdb2ca36c8e20a8c22a3d6eb94d72e855ce0d1a645798e1e0859e4b53d57b6bd04a7b5030b00598b8502b092c02b15e9e41460718428813607a899aa6b0c08bd733934
723420524	\N	\N	\N	1799176088.2146275	42	1799176088.2453597	\N	\\x28b52ffd6050002d0500b409c05dbc6cbc9f199188833a83d44d7e721d663d4251d2c08afbb337cab89d08f7c348d129ebff24f4351b52bde153374f1be77c2f0db7fccfa80bc68262663956fa9f7465699b3f9032d21d8b27e892bcb34cd35dbc76cc47d298610533fa9c5a578edabd2f7d7a9cb074bf34955e1a099c922d4f0904f45a06fc5e789bb50e03040200000400000300030000000002000100000200070000000100020029404ba50052	\\x28b52ffd60f800ed040084061fb92c5ea0d71ffc6b1fba2500a22bf51cdb772f21deb51c2d9bdb83acec7728e4e1595369f4e01c1ff0000c01020e000015270000040108021f09000001001f01002a000001002b002a06080502000a220020539e3f000000402b2d1cc0001ec1c0bf0020539e3f170080c05004ac20000400819d040000e0c1542f0004a0c21e34080a8007c0050147b77a011e8007335fd889c08a91d24dc00c
798196427	\N	\N	\N	1799176088.2150576	387	1799176088.2453597	\N	\\x28b52ffd60180b952500d4493ebd3aa637b9fc87076c08db144854bdcbf2c8e8c5cda44118d9fb37d86330145a80dfdd35ab41117b82b278362fe43acf2c2f02e8990db2fb9edeac63c434f34649ab6e28d760dd03b1893fe9a1f0abcd0588ef858aa7c0f3daef74dd1cd2c18e2d75afa0227ed72f1c9755e044e95a0fd1d4921d9f263cd282eaa46afa2fbbd0fae965a2e0a454ae113b77d290e34e1d5783b8ce407896df16bf3bf29ebda2b6e0757c08a98ac0d2faf15e8e7fee793bdcf0cf3dc9c9d6b8f3397e288f91a0271e44006e8c3872c63818fc68fe5d910494ee0dd8a3e967400a51d10b8bf10e1c8d78825c2a83ee0463fecbc4c7e3e3493c29f8ccfe6812976edc6437717a9440488055c23d66668606c1c3dee26ea5f846513638f09ed04073130a6735d3476c215fb21841bec0a06e288d01970bacc997e272b0375a0a807b2ea8166bf8ab6c3f05657ef59e903968b415611612225ad6b8adcd7be938fd726c42b128f9a785e6ba1cc8ac6f69b15f52a8d5299d43578b66568fc19eb24d81c3d216fb45cee9bac7b21be37a3084a93b5a1be544545fefad1fa7c9a8800ba581222a9f10f92ba5a8c65671551038fec8bbd5ba42c63504706ea2283e3e62232a3efe014f59dc25817d9fd0f59623adac4a6755eef9502aa32ed6d7e522995c76ea1ea499f9190c5f2c3225954ee52d38f7a960e029f4dc3082ad51d25fcda32b7cbb77e6eb43fbb089642b12a68b06c649339ffef64a8646489757699882acd65531512f004b109b289cafe851be2e5d0d9f7d26e132907b85d7cb36dc310944d3074d4a3e21787f3cabfa49020aeb956efd643758d02722768d637b66f33fb6f114c75f7cd50576e10b9757c9d45eae3e85c869f61886039120b969e3b2ce2766f6bcc50b019a32a7fc601e579e8fe82d196d00a2a981bc32c9f6de33781cb08da6788636b4ef27b75d0ad9c929594f7d2c818b47f3750b71b473c9c30ca97dd5d3abb9dfa96797f5a07c74e9e2d9100e83a1ea2b34c274a4080ac36700111a6a515d4fc37aea46e255e8f9b25ef0064d7bb2172446fe6077a54b489a2ce332109c6dabae100d707fcf204373854a0bbe5cdd253d3eb63e2284354027570d74a71735170d8f0a3715a6c30e90c20f510719009cb92195300d19633c1c1e1c692e070d500c43883c03260079260c6a34113c504c0633597815412c130c080b2633313a120524030a020d1230194a00140401826a1927080015142108061281000d471e140e130b012330221719003d0e17070b1c0724161802101b46010e07030310150304009b2d33171c002304072a0902003f1a0711110923040a2c283802010a0d0c06080b051d271f0c071a240a0928123d0228001d082038070008000e0a06070d06051103150e160e062a1e1b1609161c052134110c0b031804001e11250411030b09151a1b1d1c15000612140003000d0a0b20000109290b06010a1d090a06060701210d0103040605040a07050b03050f070d0906000001110603023e090907010a170704100b051e140e470d0702010f1a17040107020207030803011c09050e180b151b040b0011060b1b041d170e18391b1e540001070005030313011297000b1900000608040a09040004030300010001000100010006004d002e000710008ffcd84fc50c0a5f28ece1048b44a302	\\x28b52ffd6024111d140016ab9244a01e27c301c4a03816e068131832e9c10419c14d0fd6549d539cef5a9dbbf9128c80e0013b6580fee8f058f3a1afd31d1488533b909f6e8fe6eca8bd416fcb166984ec149f009000700075da518752d66c1908eda6964a4db0094399caa138168c9ddae2e4c36a4a3171619ea9a27365542306c0d8f882a6aa2f9c44684bf4b9e995800075a024891236236e4245d07a27e2b488925527969eab1e0f9852d594d59ba53e4e3ba920247a4c26264960b0aa94b063a1b4186d438345a7907ea23270299f511c01e003cc45cf8927d5f1c5ec9d0e53439e78659aa24c0a287278c6971a0d543c142aa9015d31f3cc0521c2c8e015aaad466de8508d0735d3a7a7f1d6a0e307294c0a4a1049ea5151108dbd92056257c1078cea6a847853143290326213c7045ea03aa69da3a1ed2266cd6cc7e6681a1142acb43f72b716e6a14180228de38df63a71509c828c2df6cc966a68b627a3ed5291b8987248b40a2cec002a558ba649aa9b4f7eccb669eae88d2b10d4ccb2e90c20291abf5c7ec1613c30fc782f2e2f92f2dd8b36f4007e19547bb984bdfc93a2786e3106f4fd36db9fd14ccc81bb647f7f6d2e61d235d1dffa66832e9b8bc2fffd35a10f9fb99e1294d78e49dc46e12d70c44cc7332a88744fc72585d1292ac63421b3d4ac0b6d145263a3102c70b0b238e82c12a8d69c58f7df46cb97c99f4d932f7bb984c9db2f5d7279d0b1772f3f09da74bfeef5f323072c17e5b50fa4fdccd5fa4f4ee00d7c6dd92fe5d1bf8244f01fc1b3f02ffc8f0ebf25bf81a6fdd1affff6ff3afc2ff6179849dcb1e542072e0a0f14000d5cf1e95fae00daed43483fbb8e13a6ce7a15d4a6f0981b51c7d6c2b198ed28e53443c998790234dd53fccbe57446088f0d780a
886711653	\N	\N	\N	1799176088.21486	153	1799176088.2453597	\N	\\x28b52ffd60c8036d1000f41ebc10a1674437e9851cd6830bf90fdb2ac639dd2b177fd434b9fef9e3b69746ede72dd506333ebadd85ad0f6437ff693f082d6326118c922d22afb7e36aaed479b084fba07176a958e8f8fa4098f137f9ec9e40c9f13cf0149afc7b4bde3b3aadbebb08d582ac26b1a9d635bc5e8a9e7e4427cd797f6b6de610ddee8152d2a757f6e86f7ff89c9b4fbc3ea351d3ca35a4a4df2ff286a3db1372950387ead8a814bd2da8b95e1e6a501cc53af0054123d834442a241742eed8c1521353951cb445e79c02d5e8b3bf817341d830ed03476a3938672286e2c3966c483978e3622beb22d9df744892771a64f216e87ea7919ef90dabebf0793cc275eb3671cd43c8c8722b2b48f1a62a7c4b19198940b21ae18537810bccf25be9a41adcd7bb480d10dd8b5f8e1d2967bd17f26665c124cd6db45a39fccc69f89f6b5f743f86069fe1491cd2338d00627b55691047e309ab4ced2854529bc40890cc8c39696362241651802c4a1d2918077b1db706c6ff1c7f0d12134f551e214f5d28504c6c283605012a0a37224a7828074826390e1c664dcf1f731d794ea54515576a6e1b2679601b7e0400812e6658035b21188216004004070b9b431e10042e021f032d24161626050c2902ad051707170901000001000001000002010100000000000200000001000100020101000100064d002e000b00cc40c5144021a0e3667241c760432003cc880186c1c1c0333005	\\x28b52ffd602c0645090046d1413c1025291d9802d6988844eb9092fa053af938ac280120e90983365bce347e45d3a5ece1ba0cc3105280b0ab7aacd396c86b9d6fc88c5543410e215ba6370036002c00e20004d1ff9f71856e8c1a453cb0f7d002dc769de34468c8d8d139602f8ff9eb7730bfc353e07b37129411899ad941743ca3dc44876e282517f7e1ed5017198d3d0cf9ff711a85ccab6294f5b5d61f7ea0132a440bc28938359995af35ec2a6c3443c542366bcb9f525f3d5601f6ee691ab448da29af4deb45d90b4e87b6ca06a34f095b0a03c2f5daa483d5026b029871fdf5de7f4a6f390f3637399c8b85a0658bb6cd32797eb6d7a8d07649c1b340606d8f263da7caa5f703c535c91eedb90c8bb05f0a0049738502b092b42b1591018a7330bc3c939568787505a35aa661000d
1008044454	\N	\N	\N	1799176088.2148168	108	1799176088.2453597	\N	\\x28b52ffd606002150c00f4158f9a03df9b77387a63cdcadf3ac67487069d0efba924e4e6c5f8f502c3e611ada8da998aa91b60b97a63cdb84b55d28c18239e7c8429a41a494388cb5538ebc207aafd88a3cc646b3467090989d2f3f549b1497c4bd1899241beaad925b9105afe124ee2b14fd9a4893324a90f41105363180a4bd4bd6d78088df0f82d87d5c11852bbb6ea2bffb793e1d138e508d3df485fbb3c0532d10c81057c50e836980ed7115ec447e5b40482ee9a73bf3caee8f2b5ce4f650235f9702a19c14e58ef81d4f6b42bf525cfe0969b3d050f412939ea41a8f26efecbc41cf91130275a404a59112f37d5daffd255e84defb310da14035d1a05399d803928784b968324286883be5b560b8e2ca651012e332157246b2a10208a3c3244ce400e4c6214481a452668790904180300160136071ca100123b0636281b14230e320f273b0d1c010c2bb12b150a0301040100020001000100010101000100000001000000064d2e0e002040053003f0ae001a6006e00f6c71d40736370532d87cb3731748e1748129	\\x28b52ffd6010043d0700728d333720930a1d98d4c0422ebd69bf473882510b44396584312cfa0c002da18149a842013dd5e6194b4134e0a5251546afc1d6da46a4e413b253b09a1b8d099613ebc3d209a2cefbf34fd4e227ea01749e87de3bff1301ccf0cc2f9dd9fc94066f0222d8fd0798087ec4e55dc1b6e9b9d0232d7aa181f31a8c07a26dbf566ca652e0e86821b924dad0fa683218461295ab233d69371aa3a5e8a0881c14a7a5f5acd88c2e29596bd297874cd4d1ca27e7e26781c2e26b41000c18d66b73a8509959cd1a927af9a88d202d8990d9694c030700292b8402b092102b15a102c22a6dc4948c5800d0
1011771375	\N	\N	\N	1799176088.2150278	85	1799176088.2453597	\N	\\x28b52ffd60a80185090014123592197e9016d896624980297ab3c947699b2e4ff501232135815227f099bc211837c357408d050375d501a23fa781a9718ac9b54e343194fb7bbcd1701ec3d8db0e5832ddca3d25875c2ed98fc031c490684d14d1b117c05d7d3a37f04c49a6b23170fae64a2d027100d0b0080a9995a9dceae9d117bb85b4a5d67fabbd3dfff98c64571f0ac90e195cd95b8dde5a22970d1fd8bf487c84c52a69b39ce067eb94bc162b00e8360ca4203c102409dbe30429c81fd433ddee9a4d050e6b7a183c498b0988064a1515808f4d492a2069162002323d7c6a16310a52b9a62eb5261c0000081939805736d22bc3b2555133153b291a0a06a76744020b388ad188f20903010201000302000001070000010000000001010002000000010006004d002e000510007b0ac3843f6cb10c770a	\\x28b52ffd60fc02e5050032cb29333051930e003d0c078ecde02b262dc42d38018a8f552351503e12caa336c31b43559292fd5ab710b9609b1dc857e6fdffc94e012c2d9c2551320331f4cb7ff2ea39007e7e742ebde7fcd2c17f9ebf17a6a63f17d8309c3f954f05a133ca071b7e2021027ee7ab8fd20034866cd52ae2c548fb40e1e0a132f5d2e0cad1b51d515b93a164a44484c67445a435712986824cadb62f0624161305dd00d160ae93b623d8b046accd02050011a0426f6908008b045728b25251400a
1031206241	\N	\N	\N	1799176088.2149782	426	1799176088.2453597	\N	\\x28b52ffd60500c25290024512c8926bbc88afe5fd804d2e93606f18de8221432323b30c852a17b6c8dd1cddd35ab242e4de774d3340a6e3f4a268e9c108a429340de23e44240a506ac32b8d7a7967f0f75b15534cd12eae3293112cac03377d705236e38f4d4bb2a586dc0d501373a03514d7db994c172c4c8fa9210a5f4a44ddb4120dea1fad0de673e81e8d2cbf170a2e417c39d4f6bfc1da21f57836169740bd47de83116892f3c607c2ad46e3b4cd632d4916514c73bc00cba575308459844037a7995a6af996801b092dce2e1094689b94f9b4c272234ca4ac7b4026640e3d38268378ce2f18f4b3dd5c42a8cf90e4f89a3a6f451d10bfa91f8c3edf6799750f5b849a567a6846b6912b9f8931a34558c7d4765de6812435e64dc34fc64f6f1236f7f8e401d27dede6eebccf1f7a3b16246513a3dc03768f6407384354bf26a5fb2da49f0a131a60fe609a91720c71de4245698ca60175af19981ad398ae1f8f6c1544b0bf015a90e373a6306a3927def3989780b999a96b867137bf1e117cfa69100caeb6c12ba47a5661e8c949879d87a516331a0d4f48f9d89be9405cb7f54238be5334c2b7358ea8ba0409376d94f409e2a46499c3980bc1016d184efc5756ec0cda83cf6ceb025a5a6f0416ca5003119551038d0f622ef169290241e9eca7fc4f5491a31d7060114965b43715f4d92ab2346132e9b80678382686c23885f317abfd20de568be1566438b87a634193376c2f58abbf728d174eb2df89d8a092c485f066538f3bb6c3d29661c14fd045afc7bbde7b828ac2403448ef41d36101b34975787dbce90508a2d933138665b6f928577f040b311ffb4ae6913093e5de753649d35bae60fefe67be0a4d1918ee3611d537f4b67e23553c00201c817ec07a5bb001047a3b8fc359a7cfc19b004a30c345ced374565097ad6c238c75f7c8b492cfd3d596f3faf0a27119dc34b1fd28b2d3c62ace7893ef6387fc0d8ce273d5ec1bc0aec946075cf5ce32da77b1fc07c3e2d628d60fb7950c9f61c846d03ed588da634b413ea2d0ad90b419b4319af5df196b2a75ca5ffb60ae37f5a3e4fa90e43be2434b7f167a9e4dbc3e02573c50258e365a92aab8d9d23ad5831734a620a0f1c00bcff55b062a58e8ddef87fe88b6564dfab2a553c7d51cadfb301edfbfb769a5f98a2e7805bdfc8e2419820a1b1718c6c1ea8813a3f1c44c31b3338856e12b1794e4f1dc96835726e0d082a59994da60b324a317047b3000f5107110809296108db5c39839d2c9e11084f835e1f4357975c44050716523611018c1a042d06143b0314363e2b45082325081a3310074f6916110d10033a3a082f1228283f332a10522012071312244602096701600408020308000a35320409020d0e05021510062e31798b412e05010e070d0906090105020422033e0b1b101e143e120700070107161136000107012428090e02192404070200011f07171a051112090a032805091f05010603162b100a033c030f1513290200010035101a0e49030805000810140d0511031500171110093d1c01110f1006210909030b1321160714111120110d0405041100090509111532010218020b001519190003090d1113071c0f10060112130200001906073001010a08040a001f030409090b060800130902000a041903050408090110030d1b0003100d030b12060d1a0700010e01330807110914000600130207030804010603110d22160f120b011d0601080f0309050602000d0c06240d10080838080c0206030d34080e061c0e078d07041503060107040604070d090102020000000002010000010006004d002e0005100006fdb854c51f0a8f0953a8a502	\\x28b52ffd60f8125d1600c62fa344905e4d8603e2334a70320c1414bc93dd0f247d68407e00585dab3190e4471f7868d41204a0ec474d91284c0ff1831128a2556de9ff94671e686b4fb711666b25dbc84e01ab00a6007e00228e105ce98c72b52870b61d8308a80ad58c9a328d1930e1eca032fae8c8552ce01696da9e2099083a7eb3c02c600fa0cc03173ae30d2f1ae4844e79d04469145d1b096dc3ccf648d213165e4e40544d8656c5ae5c6ac002d71ab11f958e229dfa02d192781a62c4d4b68a50b1b24a741179f30648c72b0e5e5288b56d1a00770685e920a4cc58b5b24cababa21135a93b5f335cd4cad735c71063397c11b6dc60e10af6474503ac769055d3c8992015045f93fc4c61fc4d3019c022e131fbc469fb23fa62a7655a1b3980633d8a6ad2ce0936c5912055a03ac5c4618ead8da84235983a7bd32a81a780babc268334d34dad8ce533d5b03af86acfe0e8d1e9d217829a656c3363b46228220a69421698de8b0f623a09d49932044595ac39614819c3a4d8305162c3b04246db1f318cdcf670b5417bf4d9f260d6441213651048c98f865b9de0e74a3b1b42aa1d627335034edf24152c6593f807a4947226c5a5c527e9d385f2977fc8b3dd6834b9ace8757259abf95e20e56e033fd9662f79e12dfc6db90fe5bf8037c23dd17f189ec32d973e0cf0216e99ee956a8b177e5d176b1287933d674d4ee2dfa6e14341b5b8086b9c2a2b7ac476b32d94066aabda8e5a54364caf2a1da83a01d5e0830c3362c6802da9c0e4cf4fa91f6e7b89fbc301b79747e1df16a52cf04b28f1a579bf933d7101493f8db6917c793854e0bf2797f2e77d3852827fa597e7929e27a50ee9a6ff2319602793b2f69f1bf7e11f12f56439296738298964e272da38ef6b33997ca7fed04c0278b136019c7c290c97fd07160029821f0a4f1605804512af543435afa066066a2904f20d74041b63010a17d26a829bd7126a4051374335034442f33ed5c21d0433ab5b824856d2
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (key, kind, run_id, arguments, offer_at, taken_until, failures, error, failed_at) FROM stdin;
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (account_id, is_bot, group_name, quality, labelled_at) FROM stdin;
1	t	farm	\N	1799176083.5873973
2	f	\N	\N	1799176085.7474482
\.


--
-- Data for Name: learned_caps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.learned_caps (method, calls) FROM stdin;
\.


--
-- Data for Name: likes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.likes (account_id, item, fetched_at) FROM stdin;
13081662	photo123_1	1799176081.0456476
45461310	photo123_1	1799176081.0456476
55843954	photo123_1	1799176081.0456476
101995621	photo123_1	1799176081.0456476
172827221	photo123_1	1799176081.0456476
229555763	photo123_1	1799176081.0456476
242725806	photo123_1	1799176081.0456476
339709512	photo123_1	1799176081.0456476
351854744	photo123_1	1799176081.0456476
371425929	photo123_1	1799176081.0456476
444044104	photo123_1	1799176081.0456476
538587088	photo123_1	1799176081.0456476
588119554	photo123_1	1799176081.0456476
625054240	photo123_1	1799176081.0456476
719327240	photo123_1	1799176081.0456476
799269208	photo123_1	1799176081.0456476
820126175	photo123_1	1799176081.0456476
835158106	photo123_1	1799176081.0456476
877450061	photo123_1	1799176081.0456476
1033310817	photo123_1	1799176081.0456476
591821653	wall-9_2	1799176088.0654843
643441903	wall-9_2	1799176088.0654843
665194448	wall-9_2	1799176088.0654843
719327240	wall-9_2	1799176088.0654843
723420524	wall-9_2	1799176088.0654843
734023796	wall-9_2	1799176088.0654843
776914945	wall-9_2	1799176088.0654843
785723102	wall-9_2	1799176088.0654843
798196427	wall-9_2	1799176088.0654843
820126175	wall-9_2	1799176088.0654843
842437534	wall-9_2	1799176088.0654843
856110494	wall-9_2	1799176088.0654843
871357288	wall-9_2	1799176088.0654843
877450061	wall-9_2	1799176088.0654843
886711653	wall-9_2	1799176088.0654843
1005311208	wall-9_2	1799176088.0654843
1006882490	wall-9_2	1799176088.0654843
1008044454	wall-9_2	1799176088.0654843
1011771375	wall-9_2	1799176088.0654843
1031206241	wall-9_2	1799176088.0654843
1032158559	wall-9_2	1799176088.0654843
1033310817	wall-9_2	1799176088.0654843
13081662	wall-9_1	1799176088.0709693
45461310	wall-9_1	1799176088.0709693
55843954	wall-9_1	1799176088.0709693
70319351	wall-9_1	1799176088.0709693
89737597	wall-9_1	1799176088.0709693
101995621	wall-9_1	1799176088.0709693
172827221	wall-9_1	1799176088.0709693
229555763	wall-9_1	1799176088.0709693
242725806	wall-9_1	1799176088.0709693
260106657	wall-9_1	1799176088.0709693
339709512	wall-9_1	1799176088.0709693
351854744	wall-9_1	1799176088.0709693
371425929	wall-9_1	1799176088.0709693
444044104	wall-9_1	1799176088.0709693
538587088	wall-9_1	1799176088.0709693
588119554	wall-9_1	1799176088.0709693
625054240	wall-9_1	1799176088.0709693
635832135	wall-9_1	1799176088.0709693
799269208	wall-9_1	1799176088.0709693
835158106	wall-9_1	1799176088.0709693
\.


--
-- Data for Name: list_buckets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.list_buckets (key, entries) FROM stdin;
\.


--
-- Data for Name: list_segments; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.list_segments (id, slots) FROM stdin;
\.


--
-- Data for Name: monthly_spending; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.monthly_spending (month, calls) FROM stdin;
2027-01	84
\.


--
-- Data for Name: own_facts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.own_facts (account_id, status, city, occupation, site, fetched_at) FROM stdin;
458945102	\N	\N	\N	\N	1799176080.9273653
6	f	t	t	f	1799176081.1156595
591821653	f	f	f	\N	1799176094.380063
643441903	f	f	f	\N	1799176094.380063
665194448	f	f	f	f	1799176094.380063
719327240	f	f	f	f	1799176094.380063
723420524	f	f	f	f	1799176094.380063
734023796	f	t	f	\N	1799176094.380063
776914945	f	f	f	\N	1799176094.380063
785723102	\N	\N	\N	\N	1799176094.380063
798196427	f	f	f	f	1799176094.380063
820126175	f	f	f	f	1799176094.380063
842437534	f	t	f	f	1799176094.380063
856110494	f	f	f	f	1799176094.380063
871357288	f	f	f	f	1799176094.380063
877450061	t	f	f	f	1799176094.380063
886711653	t	f	f	f	1799176094.380063
1005311208	f	f	f	f	1799176094.380063
1006882490	f	f	f	\N	1799176094.380063
1008044454	f	t	f	f	1799176094.380063
1011771375	f	f	t	f	1799176094.380063
1031206241	f	t	f	f	1799176094.380063
1032158559	t	t	f	f	1799176094.380063
1033310817	f	t	f	\N	1799176094.380063
1035196394	t	t	f	\N	1799176094.380063
1039624639	f	f	f	f	1799176094.380063
1040627769	f	f	f	f	1799176094.380063
13081662	t	t	f	f	1799176111.0167253
45461310	f	f	t	f	1799176111.0167253
55843954	f	t	t	f	1799176111.0167253
70319351	f	t	f	\N	1799176111.0167253
89737597	t	t	t	f	1799176111.0167253
101995621	f	t	t	f	1799176111.0167253
172827221	t	t	t	t	1799176111.0167253
229555763	t	t	t	\N	1799176111.0167253
242725806	f	f	f	\N	1799176111.0167253
260106657	t	t	t	f	1799176111.0167253
288877763	t	t	f	\N	1799176111.0167253
339709512	t	t	t	f	1799176111.0167253
351854744	t	f	f	f	1799176111.0167253
358871861	f	t	t	\N	1799176111.0167253
371425929	f	f	t	\N	1799176111.0167253
399001577	t	t	f	f	1799176111.0167253
444044104	t	f	f	f	1799176111.0167253
508594282	f	t	f	f	1799176111.0167253
538587088	f	t	f	f	1799176111.0167253
567309302	f	t	f	\N	1799176111.0167253
588119554	f	t	t	f	1799176111.0167253
625054240	t	f	f	\N	1799176111.0167253
635832135	t	t	f	f	1799176111.0167253
799269208	t	t	t	f	1799176111.0167253
835158106	f	t	f	f	1799176111.0167253
\.


--
-- Data for Name: pauses; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pauses (subject, method, cause, until, rests) FROM stdin;
\.


--
-- Data for Name: profiles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.profiles (id, state, followers, fetched_at, changed_at) FROM stdin;
458945102	3	\N	1799176080.9273653	\N
6	0	705	1799176081.1156595	\N
591821653	1	\N	1799176094.380063	\N
643441903	1	\N	1799176094.380063	\N
665194448	0	163	1799176094.380063	\N
719327240	0	368	1799176094.380063	\N
723420524	0	46	1799176094.380063	\N
734023796	1	\N	1799176094.380063	\N
776914945	1	\N	1799176094.380063	\N
785723102	4	\N	1799176094.380063	\N
798196427	0	398	1799176094.380063	\N
820126175	0	8	1799176094.380063	\N
842437534	0	15	1799176094.380063	\N
856110494	0	61	1799176094.380063	\N
871357288	0	20	1799176094.380063	\N
877450061	0	338	1799176094.380063	\N
886711653	0	156	1799176094.380063	\N
1005311208	0	20	1799176094.380063	\N
1006882490	1	\N	1799176094.380063	\N
1008044454	0	116	1799176094.380063	\N
1011771375	0	135	1799176094.380063	\N
1031206241	0	537	1799176094.380063	\N
1032158559	0	133	1799176094.380063	\N
1033310817	1	\N	1799176094.380063	\N
1035196394	1	\N	1799176094.380063	\N
1039624639	0	346	1799176094.380063	\N
1040627769	0	252	1799176094.380063	\N
13081662	0	186	1799176111.0167253	\N
45461310	0	424	1799176111.0167253	\N
55843954	0	1032	1799176111.0167253	\N
70319351	1	\N	1799176111.0167253	\N
89737597	0	208	1799176111.0167253	\N
101995621	0	591	1799176111.0167253	\N
172827221	0	97	1799176111.0167253	\N
229555763	1	\N	1799176111.0167253	\N
242725806	1	\N	1799176111.0167253	\N
260106657	0	396	1799176111.0167253	\N
288877763	1	\N	1799176111.0167253	\N
339709512	0	531	1799176111.0167253	\N
351854744	0	211	1799176111.0167253	\N
358871861	1	\N	1799176111.0167253	\N
371425929	1	\N	1799176111.0167253	\N
399001577	0	219	1799176111.0167253	\N
444044104	0	631	1799176111.0167253	\N
508594282	0	485	1799176111.0167253	\N
538587088	0	22	1799176111.0167253	\N
567309302	1	\N	1799176111.0167253	\N
588119554	0	539	1799176111.0167253	\N
625054240	1	\N	1799176111.0167253	\N
635832135	0	379	1799176111.0167253	\N
799269208	0	588	1799176111.0167253	\N
835158106	0	659	1799176111.0167253	\N
\.


--
-- Data for Name: recent_replies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.recent_replies (fingerprint, minute, requests, failed) FROM stdin;
55579b557896d0ce1764	29986268	44	0
\.


--
-- Data for Name: recent_spending; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.recent_spending (owner, method, minute, calls) FROM stdin;
55579b557896d0ce1764	users.get	29986268	1
user 559726264	wall.getComments	29986268	1
user 559726264	likes.getList	29986268	7
user 559726264	friends.get	29986268	34
user 559726264	groups.getById	29986268	7
user 559726264	wall.get	29986268	2
user 559726264	groups.getMembers	29986268	7
user 559726264	users.get	29986268	25
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (id, night, model, started_at, planned_at, finished_at, scored) FROM stdin;
1	2027-01-05	\N	1799176097.2462811	1799176097.3546698	1799176097.5161698	6
\.


--
-- Data for Name: score_history; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.score_history (account_id, scored_at, depth, model, verdict, probability) FROM stdin;
6	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.094836
13081662	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.035943
45461310	1799176081.2694492	quick	forest-quick-19080d4d	uncertain	0.30567
55843954	1799176081.2694492	quick	forest-quick-19080d4d	uncertain	0.195832
101995621	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.166854
172827221	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.162081
229555763	1799176081.2694492	quick	audience-cf9f8b9c	likely_human	0.121375
242725806	1799176081.2694492	quick	audience-cf9f8b9c	uncertain	0.329163
339709512	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.061824
351854744	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.059914
371425929	1799176081.2694492	quick	audience-cf9f8b9c	uncertain	0.330887
444044104	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.020127
458945102	1799176081.2694492	quick	forest-quick-19080d4d	unscored	\N
538587088	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.17107
588119554	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.075946
625054240	1799176081.2694492	quick	audience-cf9f8b9c	uncertain	0.601978
719327240	1799176081.2694492	quick	forest-quick-19080d4d	likely_bot	0.923791
799269208	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.16198
820126175	1799176081.2694492	quick	audience-cf9f8b9c	uncertain	0.887692
835158106	1799176081.2694492	quick	forest-quick-19080d4d	likely_human	0.113855
877450061	1799176081.2694492	quick	forest-quick-19080d4d	uncertain	0.764999
1033310817	1799176081.2694492	quick	audience-cf9f8b9c	uncertain	0.812041
70319351	1799176088.3202944	quick	audience-cf9f8b9c	uncertain	0.19879
89737597	1799176088.3202944	quick	forest-quick-19080d4d	likely_human	0.105971
260106657	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.375916
591821653	1799176088.3202944	quick	rebuilt-quick-ac191b19	uncertain	0.626274
635832135	1799176088.3202944	quick	forest-quick-19080d4d	likely_human	0.037111
643441903	1799176088.3202944	quick	audience-cf9f8b9c	uncertain	0.692507
665194448	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.800741
723420524	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.734598
734023796	1799176088.3202944	quick	rebuilt-quick-ac191b19	uncertain	0.807411
776914945	1799176088.3202944	quick	audience-cf9f8b9c	uncertain	0.806303
785723102	1799176088.3202944	quick	forest-quick-19080d4d	unscored	\N
798196427	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.843561
842437534	1799176088.3202944	quick	audience-cf9f8b9c	uncertain	0.833622
856110494	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.852767
871357288	1799176088.3202944	quick	audience-cf9f8b9c	uncertain	0.887692
886711653	1799176088.3202944	quick	forest-quick-19080d4d	likely_bot	0.933094
1005311208	1799176088.3202944	quick	forest-quick-19080d4d	likely_bot	0.901184
1006882490	1799176088.3202944	quick	audience-cf9f8b9c	uncertain	0.883027
1008044454	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.872362
1011771375	1799176088.3202944	quick	forest-quick-19080d4d	likely_bot	0.929705
1031206241	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.807451
1032158559	1799176088.3202944	quick	forest-quick-19080d4d	uncertain	0.893258
1033310817	1799176088.3202944	quick	rebuilt-quick-ac191b19	uncertain	0.760363
1035196394	1799176094.4979382	quick	audience-cf9f8b9c	uncertain	0.760542
1039624639	1799176094.4979382	quick	forest-quick-19080d4d	uncertain	0.879632
1040627769	1799176094.4979382	quick	forest-quick-19080d4d	uncertain	0.836417
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sessions (digest, expires_at) FROM stdin;
\.


--
-- Data for Name: shortfalls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shortfalls (batch_id, audience, place, wanted, missing, why_nobody) FROM stdin;
\.


--
-- Data for Name: supplied_lists; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.supplied_lists (batch_id, account_id, fetched_at, length, stored_at, changed_at, friend_ids, friend_data) FROM stdin;
1	6	1799176080.802178	2	\N	\N	\\x28b52ffd2010550000208464030001001c2002	\N
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (fingerprint, is_service, label, owner, sealed, crawler_id) FROM stdin;
55579b557896d0ce1764	f	main	user 559726264	gAAAAABrPT-OQdGWzckBAH8IddMyUaZQ8piRc0axC8HHq-peYts_lP8Pae2GF6FEVNDtjo5VfV-tHE3YsfwPBv4vCim2J-KUt9dkocPaAnbBW3q2KhevqvBS0zVeO6Ev12rCPJnTHTQcQdscanR6eoSR3nCdHZWicU1eBhHFCu5D3NGia3R05-jMlMHM1TWGKZRRmWX0pNJcJVtB9PnaQ9oEw1OOdPjSCQ==	\N
\.


--
-- Data for Name: walls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.walls (account_id, posts, fetched_at) FROM stdin;
\.


--
-- Data for Name: watch_checks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.watch_checks (id, watch_id, night, batch_id, started_at, finished_at, calls, problem, size, listed, came, "left", partial, judged, bot_share, usual_share, wave, alert_id, delivered_at, dismissed_at) FROM stdin;
1	1	\N	\N	1799176092.0043418	1799176092.166588	5	\N	5	5	\N	\N	f	\N	\N	\N	\N	\N	\N	\N
2	1	\N	4	1799176094.2190325	1799176095.1589558	5	\N	30	\N	25	0	f	24	0.9992	0.05	t	adb8fc4a-cad0-42e6-8b4c-34dfae07ae71	\N	\N
3	1	2027-01-05	\N	1799176097.2462811	1799176099.046206	1	\N	30	\N	0	0	f	\N	\N	\N	f	\N	\N	\N
\.


--
-- Data for Name: watched_members; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.watched_members (watch_id, account_id) FROM stdin;
1	45461310
1	101995621
1	371425929
1	588119554
1	625054240
1	591821653
1	643441903
1	665194448
1	719327240
1	723420524
1	734023796
1	776914945
1	785723102
1	798196427
1	820126175
1	842437534
1	856110494
1	871357288
1	877450061
1	886711653
1	1005311208
1	1006882490
1	1008044454
1	1011771375
1	1031206241
1	1032158559
1	1033310817
1	1035196394
1	1039624639
1	1040627769
\.


--
-- Data for Name: watches; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.watches (id, page, audience, calls_a_night, size, calls_given) FROM stdin;
1	@growing	club11	200	30	\N
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (id, seen_at) FROM stdin;
\.


--
-- Name: batches_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.batches_id_seq', 7, true);


--
-- Name: list_segments_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.list_segments_id_seq', 1, false);


--
-- Name: runs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.runs_id_seq', 1, true);


--
-- Name: watch_checks_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.watch_checks_id_seq', 3, true);


--
-- Name: watches_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.watches_id_seq', 1, true);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: audience_members pk_audience_members; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audience_members
    ADD CONSTRAINT pk_audience_members PRIMARY KEY (batch_id, number, account_id);


--
-- Name: audiences pk_audiences; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audiences
    ADD CONSTRAINT pk_audiences PRIMARY KEY (batch_id, number);


--
-- Name: audit_candidates pk_audit_candidates; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_candidates
    ADD CONSTRAINT pk_audit_candidates PRIMARY KEY (batch_id, number, account_id);


--
-- Name: audit_pages pk_audit_pages; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_pages
    ADD CONSTRAINT pk_audit_pages PRIMARY KEY (batch_id);


--
-- Name: batch_spending pk_batch_spending; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_spending
    ADD CONSTRAINT pk_batch_spending PRIMARY KEY (batch_id, method);


--
-- Name: batches pk_batches; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT pk_batches PRIMARY KEY (id);


--
-- Name: counters pk_counters; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.counters
    ADD CONSTRAINT pk_counters PRIMARY KEY (profile_id);


--
-- Name: crawler_tokens pk_crawler_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.crawler_tokens
    ADD CONSTRAINT pk_crawler_tokens PRIMARY KEY (crawler_id, fingerprint);


--
-- Name: crawlers pk_crawlers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.crawlers
    ADD CONSTRAINT pk_crawlers PRIMARY KEY (id);


--
-- Name: current_scores pk_current_scores; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.current_scores
    ADD CONSTRAINT pk_current_scores PRIMARY KEY (account_id);


--
-- Name: entries pk_entries; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT pk_entries PRIMARY KEY (batch_id, "position");


--
-- Name: facts pk_facts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.facts
    ADD CONSTRAINT pk_facts PRIMARY KEY (name);


--
-- Name: features pk_features; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.features
    ADD CONSTRAINT pk_features PRIMARY KEY (account_id);


--
-- Name: friend_lists pk_friend_lists; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.friend_lists
    ADD CONSTRAINT pk_friend_lists PRIMARY KEY (account_id);


--
-- Name: jobs pk_jobs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT pk_jobs PRIMARY KEY (key);


--
-- Name: labels pk_labels; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT pk_labels PRIMARY KEY (account_id);


--
-- Name: learned_caps pk_learned_caps; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.learned_caps
    ADD CONSTRAINT pk_learned_caps PRIMARY KEY (method);


--
-- Name: likes pk_likes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.likes
    ADD CONSTRAINT pk_likes PRIMARY KEY (account_id, item);


--
-- Name: list_buckets pk_list_buckets; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.list_buckets
    ADD CONSTRAINT pk_list_buckets PRIMARY KEY (key);


--
-- Name: list_segments pk_list_segments; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.list_segments
    ADD CONSTRAINT pk_list_segments PRIMARY KEY (id);


--
-- Name: monthly_spending pk_monthly_spending; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.monthly_spending
    ADD CONSTRAINT pk_monthly_spending PRIMARY KEY (month);


--
-- Name: own_facts pk_own_facts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.own_facts
    ADD CONSTRAINT pk_own_facts PRIMARY KEY (account_id);


--
-- Name: pauses pk_pauses; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pk_pauses PRIMARY KEY (subject, method);


--
-- Name: profiles pk_profiles; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.profiles
    ADD CONSTRAINT pk_profiles PRIMARY KEY (id);


--
-- Name: recent_replies pk_recent_replies; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.recent_replies
    ADD CONSTRAINT pk_recent_replies PRIMARY KEY (fingerprint, minute);


--
-- Name: recent_spending pk_recent_spending; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.recent_spending
    ADD CONSTRAINT pk_recent_spending PRIMARY KEY (owner, method, minute);


--
-- Name: runs pk_runs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT pk_runs PRIMARY KEY (id);


--
-- Name: score_history pk_score_history; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.score_history
    ADD CONSTRAINT pk_score_history PRIMARY KEY (account_id, scored_at);


--
-- Name: sessions pk_sessions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT pk_sessions PRIMARY KEY (digest);


--
-- Name: shortfalls pk_shortfalls; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shortfalls
    ADD CONSTRAINT pk_shortfalls PRIMARY KEY (batch_id, audience);


--
-- Name: supplied_lists pk_supplied_lists; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.supplied_lists
    ADD CONSTRAINT pk_supplied_lists PRIMARY KEY (batch_id, account_id);


--
-- Name: tokens pk_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (fingerprint);


--
-- Name: walls pk_walls; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.walls
    ADD CONSTRAINT pk_walls PRIMARY KEY (account_id);


--
-- Name: watch_checks pk_watch_checks; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watch_checks
    ADD CONSTRAINT pk_watch_checks PRIMARY KEY (id);


--
-- Name: watched_members pk_watched_members; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watched_members
    ADD CONSTRAINT pk_watched_members PRIMARY KEY (watch_id, account_id);


--
-- Name: watches pk_watches; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watches
    ADD CONSTRAINT pk_watches PRIMARY KEY (id);


--
-- Name: workers pk_workers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (id);


--
-- Name: entries_by_account; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_account ON public.entries USING btree (batch_id, verdict, account_id, "position");


--
-- Name: entries_by_friends; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_friends ON public.entries USING btree (batch_id, verdict, friends, "position");


--
-- Name: entries_by_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_name ON public.entries USING btree (input) WHERE ((("position" & '4294967295'::bigint) = 0) AND (input <> (account_id)::text));


--
-- Name: entries_by_probability; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_by_probability ON public.entries USING btree (batch_id, verdict, probability, "position");


--
-- Name: entries_held; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_held ON public.entries USING btree (crawler_id) WHERE (crawler_id IS NOT NULL);


--
-- Name: entries_in_turn; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX entries_in_turn ON public.entries USING btree (batch_id, state, turn);


--
-- Name: ix_audit_pages_audit; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_audit_pages_audit ON public.audit_pages USING btree (audit);


--
-- Name: ix_batches_fingerprint; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_batches_fingerprint ON public.batches USING btree (fingerprint);


--
-- Name: ix_batches_origin_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_batches_origin_id ON public.batches USING btree (origin_id);


--
-- Name: ix_batches_request_key; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_batches_request_key ON public.batches USING btree (request_key);


--
-- Name: ix_friend_lists_stored_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_friend_lists_stored_at ON public.friend_lists USING btree (stored_at);


--
-- Name: ix_runs_night; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_runs_night ON public.runs USING btree (night);


--
-- Name: ix_shortfalls_place; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_shortfalls_place ON public.shortfalls USING btree (place);


--
-- Name: ix_supplied_lists_stored_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_supplied_lists_stored_at ON public.supplied_lists USING btree (stored_at);


--
-- Name: ix_watch_checks_alert_id; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_watch_checks_alert_id ON public.watch_checks USING btree (alert_id);


--
-- Name: ix_watch_checks_batch_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_watch_checks_batch_id ON public.watch_checks USING btree (batch_id);


--
-- Name: ix_watches_audience; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_watches_audience ON public.watches USING btree (audience);


--
-- Name: ix_watches_page; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX ix_watches_page ON public.watches USING btree (page);


--
-- Name: lists_by_slot; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX lists_by_slot ON public.friend_lists USING btree (segment, slot);


--
-- Name: one_check_a_night; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX one_check_a_night ON public.watch_checks USING btree (watch_id, night);


--
-- Name: one_check_at_a_time; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX one_check_at_a_time ON public.watch_checks USING btree (watch_id) WHERE (finished_at IS NULL);


--
-- Name: one_entry_an_account; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX one_entry_an_account ON public.entries USING btree (account_id, batch_id);


--
-- Name: audience_members fk_audience_members_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audience_members
    ADD CONSTRAINT fk_audience_members_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: audiences fk_audiences_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audiences
    ADD CONSTRAINT fk_audiences_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: audit_candidates fk_audit_candidates_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_candidates
    ADD CONSTRAINT fk_audit_candidates_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: audit_pages fk_audit_pages_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.audit_pages
    ADD CONSTRAINT fk_audit_pages_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: batch_spending fk_batch_spending_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batch_spending
    ADD CONSTRAINT fk_batch_spending_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: batches fk_batches_crawler_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT fk_batches_crawler_id FOREIGN KEY (crawler_id) REFERENCES public.crawlers(id) ON DELETE SET NULL;


--
-- Name: crawler_tokens fk_crawler_tokens_crawler_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.crawler_tokens
    ADD CONSTRAINT fk_crawler_tokens_crawler_id FOREIGN KEY (crawler_id) REFERENCES public.crawlers(id) ON DELETE CASCADE;


--
-- Name: entries fk_entries_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT fk_entries_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: entries fk_entries_crawler_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT fk_entries_crawler_id FOREIGN KEY (crawler_id) REFERENCES public.crawlers(id) ON DELETE SET NULL;


--
-- Name: jobs fk_jobs_run_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT fk_jobs_run_id FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: shortfalls fk_shortfalls_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shortfalls
    ADD CONSTRAINT fk_shortfalls_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: supplied_lists fk_supplied_lists_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.supplied_lists
    ADD CONSTRAINT fk_supplied_lists_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE CASCADE;


--
-- Name: tokens fk_tokens_crawler_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT fk_tokens_crawler_id FOREIGN KEY (crawler_id) REFERENCES public.crawlers(id) ON DELETE SET NULL;


--
-- Name: watch_checks fk_watch_checks_batch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watch_checks
    ADD CONSTRAINT fk_watch_checks_batch_id FOREIGN KEY (batch_id) REFERENCES public.batches(id) ON DELETE SET NULL;


--
-- Name: watch_checks fk_watch_checks_watch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watch_checks
    ADD CONSTRAINT fk_watch_checks_watch_id FOREIGN KEY (watch_id) REFERENCES public.watches(id) ON DELETE CASCADE;


--
-- Name: watched_members fk_watched_members_watch_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.watched_members
    ADD CONSTRAINT fk_watched_members_watch_id FOREIGN KEY (watch_id) REFERENCES public.watches(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict gSwsti2igM1QuW8DDxE9RMNCvHueHVLccorRnmaAt87ghPlTnLkCPMxOEHUkvwl

