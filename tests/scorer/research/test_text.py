"""Posts: how they are split, read and encoded."""

from collections import Counter

import numpy as np
import polars as pl
import pytest

from friendprint.scorer import Recipe, ScorerError, load_dataset, train_detector
from friendprint.scorer.research.signals.texts import gram_counts, read_glove
from friendprint.scorer.research.stack.committees import cross_fit
from friendprint.scorer.training.cards import roc_auc
from tests.scorer.research.tables import only, write_table


def test_grams_are_those_of_each_text_alone():
    texts = ["абаб 🙂", "", "x", "абаб 🙂"]
    counts = gram_counts(pl.Series(texts))
    for text, row in zip(texts, counts.toarray(), strict=True):
        grams = Counter(text[at : at + size] for size in (1, 2, 3, 4) for at in range(len(text) - size + 1))
        assert sorted(row[row > 0]) == pytest.approx(sorted(1 + np.log(list(grams.values()))))
    assert (counts[[0]] != counts[[3]]).nnz == 0


def test_no_member_scores_an_account_that_it_learned_from():
    class Remembers:
        def __init__(self, owners, is_bot, seed):
            self.seen = owners

        def log_odds(self, owners):
            return owners + 1_000.0 * np.isin(owners, self.seen)

    owners, labels = np.repeat(np.arange(13), 4), np.array([0, 1] * 6 + [np.nan])
    _, held_out = cross_fit(Remembers, owners, labels, Recipe("ngram"), owners=owners)
    assert held_out.tolist() == owners.tolist()


def test_a_fold_that_leaves_too_few_to_learn_from_is_refused(tmp_path, friendprint):
    write_table(
        tmp_path / "accounts.csv", "account_id label group", [[at, at % 2, at > 3] for at in range(20)]
    )
    write_table(tmp_path / "posts.csv", "account_id text", [[at, f"post {at}"] for at in range(20)])
    with pytest.raises(ScorerError, match="left with 2 accounts of one class"):
        friendprint("evaluate", tmp_path, "--detector", "ngram", "--protocol", "unseen")


def test_posts_that_only_name_their_author_teach_nothing(tmp_path, friendprint):
    random = np.random.default_rng(0)
    write_table(tmp_path / "accounts.csv", "account_id label", [[at, at % 2] for at in range(100)])
    signatures = ["".join(random.choice(list("abcdefghij"), 12)) for _ in range(100)]
    write_table(tmp_path / "posts.csv", "account_id text", list(enumerate(signatures)) * 5)
    found = friendprint("evaluate", tmp_path, "--detector", "ngram", "--json")
    assert found["roc_auc"] < 0.7
    assert found["per_post"]["ngram"]["roc_auc"] < 0.7


def test_evaluate_reports_what_each_signal_adds(tables, friendprint):
    found = friendprint("evaluate", tables, "--detector", "blend", "--signals", "ngram,profile", "--json")
    assert (found["accounts"], found["signals"]) == (48, ["ngram", "profile"])
    assert found["variants"]["without ngram"] == found["variants"]["only profile"]
    assert found["variants"]["only ngram"]["roc_auc"] > 0.9


def test_a_blend_scores_an_account_that_lacks_some_signals(tables, tmp_path):
    model = train_detector(load_dataset(tables), Recipe("blend", signals=("ngram", "friends", "bio")))
    for table, noun, absent in (("posts", "6 posts", "friends"), ("friends", "12 visible friends", "posts")):
        folder = only(tables, tmp_path / table, table)
        with pytest.raises(ScorerError, match=rf"needs .*{absent}\.csv"):
            model.score_dataset(load_dataset(folder))
        # With the first account's rows the tables are there, and only the other accounts lack them.
        for name in ("accounts", absent):
            rows = pl.read_csv(tables / f"{name}.csv")
            first = pl.col("account_id") == rows["account_id"][0]
            rows = rows.filter(first) if name == absent else rows.with_columns(pl.when(first).then("bio"))
            rows.write_csv(folder / f"{name}.csv")
        dataset = load_dataset(folder).take(range(12, 60))
        scores = model.score_dataset(dataset)
        assert roc_auc(dataset.is_bot, scores.probability) > 0.9
        assert ((scores.probability > 0.5) == dataset.is_bot).mean() > 0.9
        assert noun in scores.reason[0]
        assert absent not in scores.reason[0]


def test_glove_files(tmp_path):
    file = tmp_path / "glove.txt"
    file.write_text("3 2\nкот 0.5 -1\n<url> 1 2\ndog 3 4 \n", encoding="utf-8")
    vectors = read_glove(file, ["3", "кот", "<link>", "unknown"])
    assert {word: vector.tolist() for word, vector in vectors.items()} == {"кот": [0.5, -1], "<link>": [1, 2]}
    with pytest.raises(ScorerError, match="no vector for any word"):
        read_glove(file, ["unknown"])
    file.write_text("кот 0.5 -1\ndog 3\n", encoding="utf-8")
    with pytest.raises(ScorerError, match=r"glove\.txt, line 2"):
        read_glove(file, ["кот", "dog"])


@pytest.mark.deep
def test_the_lstm_reads_marks_as_tokens_and_starts_from_glove(tables, tmp_path):
    from friendprint.scorer.research.deep.lstm import words_of

    words = words_of(pl.Series(["RT @ann: See https://t.co/x #wow [id1|Павел]"]))
    assert words.to_list() == [["<rt>", "<mention>", ":", "see", "<link>", "<hashtag>", "<mention>"]]
    (glove := tmp_path / "glove.txt").write_text("жми 9 -9 9\n", encoding="utf-8")
    lstm = train_detector(load_dataset(tables), Recipe("lstm", glove=glove)).signals["lstm"]
    table = lstm.committee.members[0].weights["embedding.weight"]
    assert table[2 + lstm.vocabulary.index("жми")] == pytest.approx([9, -9, 9], abs=0.5)


@pytest.mark.deep
def test_the_published_blend(tables, friendprint):
    printed = friendprint(
        "evaluate", tables, "--detector", "blend", "--signals", "published", "--protocol", "unseen"
    )
    assert all(row in printed for row in ("published, tree", "published, lda", "without lstm", "seller 2"))


@pytest.mark.deep
def test_char_gru_on_another_family_with_its_pca_check(tables, friendprint):
    found = friendprint("evaluate", tables, "--detector", "char-gru", "--protocol", "unseen", "--json")
    assert list(found["per_post"]) == ["char-gru", "char-gru after PCA to 2", "char-gru after PCA to 4"]
    assert found["per_post"]["char-gru"]["f1"] > 0.8
    assert list(found["by_seller"]) == ["seller 0", "seller 1", "seller 2"]


@pytest.mark.deep
def test_a_text_is_encoded_once(encoder, monkeypatch, tmp_path):
    from friendprint.scorer.research.deep.encoder import embed

    first = embed(["привет", "a longer text", "привет"], encoder)
    assert first.shape == (3, 16)
    assert first[0].tolist() == first[2].tolist() != first[1].tolist()
    with pytest.raises(ScorerError, match=r"The encoder .* cannot be loaded"):
        embed(["привет"], str(tmp_path))
    monkeypatch.delattr("friendprint.scorer.research.deep.encoder._encode")
    assert embed(["a longer text"], encoder).tolist() == [first[1].tolist()]
