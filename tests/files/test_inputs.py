import pytest

from friendprint.errors import UserError
from friendprint.files.inputs import read_friend_lists, read_labels, read_seed_file

IDS = ["1234567", "456", "98765432"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
@pytest.mark.parametrize(
    "text",
    [
        "1234567\n456\n98765432",
        "\n 1234567 \r\n\r\n456\xa0\r\n98765432\r\n\r\n",
        "ID\n1234567.0\n456.00\n9.8765432E+07",
        "Ид пользователя\n1234567,0\n456,0\n98765432,0",
        "Likers of our post, March 2024\n\nAccounts\nuser_id\n1234567\n456\nuser_id\n98765432",
        "Подозрительные\n1234567\n456\n98765432",
        "1. 1234567\n2) 456\n• 98765432",
        "1234567, 456, 98765432",
        "1234567,\n456,\n98765432,",
        'id,note\n"1,234,567",a\n\'456,b\n"=""98765432""",c',
        "id;note\n1\xa0234\xa0567;a\n456;b\n98.765.432;c\nИтого;3",
        "1,1234567\n2,456\n3,98765432",
        "1234567,bot\n456,human\n98765432,bot",
        "Anna,1234567\nBoris,456\nVera,98765432",
        ",0\n0,1234567\n1,456\n2,98765432",
        "Отчёт\nГод;2024\n;;;\n№;Имя;VK ID;Друзей\n1;Анна;1234567;5\n2;Борис;456;70\n5;Вера;98765432;9",
        "id,user_id,post_id\n1,1234567,7\n2,456,7\n3,98765432,7",
        "id,link\n1234567,vk.com/id1234567\n456,vk.com/id456\n98765432,vk.com/id98765432",
        "row,input,account_id\n1,anna,1234567\n2,boris,456\n3,club1,98765432",
        "[1234567, 456, 98765432]",
        '{"response": {"count": 3, "items": [{"id": 1234567, "sex": 1}, {"id": 456}, {"id": "98765432"}]}}',
    ],
)
def test_a_list_as_people_save_it(saved, text, encoding):
    assert read_seed_file(saved(text, encoding=encoding)).seeds == IDS


def test_a_workbook(workbook):
    rows = [["Лайки"], [], ["№", "Аккаунт", "Лайков"], *([n, int(id_), 5] for n, id_ in enumerate(IDS, 1))]
    assert read_seed_file(workbook(rows)).seeds == IDS


def test_mixed_seeds_repeats_and_junk_stay_in_order(saved):
    lines = [
        "https://ok.ru/1",
        "durov",
        "[id1|Павел, Дуров]",
        "hello, world",
        "-5",
        "durov",
        '"open',
        "wall1_2",
    ]
    for start in range(3):
        assert read_seed_file(saved("\n".join(lines[start:]), "list.txt")).seeds == lines[start:]
    assert read_seed_file(saved("durov\n1\n2\n3", "list.txt")).seeds == ["durov", "1", "2", "3"]


@pytest.mark.parametrize(
    "text",
    [
        "id,name,where\n1,Anna,vk.com/anna\n2,Boris,@boris",
        "Кто;Где\nАнна;vk.com/anna\nБорис;@boris",
        "5000000,vk.com/anna\n7000000,@boris",
    ],
)
def test_links_outrank_numbers(saved, text):
    assert read_seed_file(saved(text)).seeds == ["vk.com/anna", "@boris"]


def test_screen_names_under_a_header(saved):
    assert read_seed_file(saved("n,Screen name,city\n1,durov,spb\n2,anna,msk")).seeds == ["durov", "anna"]
    assert read_seed_file(saved("username\ndurov\nanna")).seeds == ["durov", "anna"]


@pytest.mark.parametrize(
    ("text", "column", "seeds"),
    [
        ("id,link\n17,vk.com/anna\n35,vk.com/id5", "LINK", ["vk.com/anna", "vk.com/id5"]),
        ("from,whom\n111,222\n333,444", "B", ["222", "444"]),
        ("111,222\n333,444", "1", ["111", "333"]),
        ("durov,500\nanna,300", "a", ["durov", "anna"]),
        ("name,followers\nАнна,500000\nБорис,300000", "followers", ["500000", "300000"]),
        ("1;Анна\n2;Борис", "1", ["1", "2"]),
        ("weirdos\n111\n222", "weirdos", ["111", "222"]),
    ],
)
def test_an_unclear_column_must_be_named(saved, text, column, seeds):
    with pytest.raises(UserError, match="--column"):
        read_seed_file(saved(text))
    assert read_seed_file(saved(text), column).seeds == seeds


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("id\n5\n\n1.23E+08", None, r"row 4: the id 1.23E\+08 was rounded"),
        ("1,23E+08\n4,56E+08", None, r"row 1: the id 1,23E\+08 was rounded"),
        ("id;note\n123.000;a", None, "row 2: the id 123.000 can be read in several ways"),
        ("123 456 789", None, "row 1: the id 123 456 789 can be read in several ways"),
        ("id,note\n5,a", "link", "no filled column 'link'"),
        ("id,note\n", None, "only a header"),
        ("\n\n", None, "is empty"),
    ],
)
def test_seed_file_errors(saved, text, column, message):
    with pytest.raises(UserError, match=message):
        read_seed_file(saved(text), column)


def test_an_id_too_long_for_a_workbook_is_not_trusted(workbook):
    with pytest.raises(UserError, match=r"row 2.*rounded"):
        read_seed_file(workbook([["id"], [12345678901234567]]))


def test_labels_in_our_layout_and_the_published_one(saved):
    ours = "Мои метки\nAccount ID;Label;Group\n5.0;BOT;a\nvk.com/id6;human;\n7;;\n5;bot;a"
    assert read_labels(saved(ours, encoding="cp1251")) == [(5, True, "a", None), (6, False, None, None)]
    assert read_labels(saved("id,quality,bot_trader,label\n5,HIGH,SHOP,bot")) == [(5, True, "SHOP", "high")]
    assert read_labels(saved("id,community,label\n6,CHESS,user")) == [(6, False, "CHESS", None)]


def test_friend_lists(saved):
    text = "Friend ID;Account ID\n30;1\nid20;1.0\n30;1\n1;1\n;3\n1;2"
    assert read_friend_lists(saved(text)) == {1: [20, 30], 2: [1]}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_labels, "id,label\n5,maybe", "row 2: the label 'maybe'"),
        (read_labels, "id,label\n5,bot\n5,human", "row 3: account 5 is labelled both"),
        (read_labels, "id,label\ndurov,bot", "row 2: id is 'durov'"),
        (read_labels, "id,verdict\n5,bot", "column label"),
        (read_labels, "id,Label,label\n5,bot,human", "two columns named 'Label'"),
        (read_labels, "id,label\n5,", "no labelled accounts"),
        (read_friend_lists, "1,2\n1,3", "column account_id"),
        (read_friend_lists, "id,target\n711,1\n712,1", "column friend_id"),
        (read_friend_lists, "account,friend\n1,2\n,3", "row 3: account is empty"),
        (read_friend_lists, "account,friend\n1,1.2E+08", "row 2.*rounded"),
    ],
)
def test_label_and_friend_file_errors(saved, read, text, message):
    with pytest.raises(UserError, match=message):
        read(saved(text))


def test_a_cell_may_hold_several_links_but_not_several_words(saved):
    text = "link;note\nvk.com/id8, vk.com/id9;a\n[id1|Анна Б];b\nno such thing;c"
    assert read_seed_file(saved(text)).seeds == ["vk.com/id8", "vk.com/id9", "[id1|Анна Б]", "no such thing"]


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("711, 712; 713\nid714\nid715", "711 712 713 id714 id715"),
        ("711,712,713\nid714\nid715", "711 712 713 id714 id715"),
        ("1234567 7654321\nid714", "1234567 7654321 id714"),
        ("711, 712, 713\n714, 715", "711 712 713 714 715"),
        ("711, 712, 713\nid714, Анна\nid715, Борис", "711 712 713 id714 id715"),
        ("711, 712\nid;Имя\n713;Анна\n714;Борис", "711 712 713 714"),
        ("Пост: vk.com/wall-7_2\nid;Имя\n713;Анна", "vk.com/wall-7_2 713"),
        (
            "vk.com/id711, Анна\nБорис, vk.com/id712\nvk.com/id713, Вера\nid714, Г",
            "vk.com/id711 vk.com/id712 vk.com/id713 id714",
        ),
        ("Анна Б. vk.com/id711\n@boris Борис", "vk.com/id711 @boris"),
        ("id711, Анна\nid712, id713\nid714, Вера\nid715, Глеб", "id711 id712 id713 id714 id715"),
        ("#N/A\n711", "#N/A 711"),
        ("Боты: 711, 712, 713\n714", "711 712 713 714"),
        ("7000001 - бот\n7000002 (Анна)\n7000003", "7000001 7000002 7000003"),
        ("(7000001, 7000002, 7000003)", "7000001 7000002 7000003"),
        ("['7000001', '7000002']", "7000001 7000002"),
        ("ID;Ссылка\n711;vk.com/id711\n#Н/Д;vk.com/boris\n#Н/Д;\n714;id714", "711 vk.com/boris #Н/Д 714"),
        ('id,note\n711,"две\nстроки"\n712,"Ромашка" ООО', "711 712"),
        ("Имя;Профиль\nАнна;7000001;знает vk.com/id5\nБорис;7000002", "7000001 7000002"),
        ("id,2023,2024\n711,5,6\n712,7,8", "711 712"),
        ("id,owner_id,from_id,date,text\n90,-7,711,1700000000,да\n95,-7,712,1700000050,нет", "711 712"),
        (",id,sex\n1,711,2\n2,712,1", "711 712"),
        ("id,photo_id,site\n711,711_5,vk.com/chess\n712,712_6,", "711 712"),
        ("id,city_id,domain\n711,2,anna\n712,1,id712", "711 712"),
        ("ID;Ссылка\n711;vk.com/id711\n;vk.com/boris\n713;vk.com/vera", "711 vk.com/boris 713"),
        ("id,link\n17,vk.com/anna\n35,vk.com/boris", "vk.com/anna vk.com/boris"),
        ("_id,id\n5f1d7c3ab2e4a90011223344,VK_711\n5f1d7c3ab2e4a90011223345,VK_712", "711 712"),
        ("Имя;id;Лайков\nАнна;711;1\nИтого;1\nБорис;712;1\nВера;713;1\nГлеб;714;1", "711 712 713 714"),
    ],
)
def test_no_account_is_lost_or_mistaken(saved, text, seeds):
    assert read_seed_file(saved(text, "list.txt")).seeds == seeds.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,owner_id,text\n90,-7,a\n95,-7,b", "--column: 'id', 'owner_id', 'text'"),
        ("id,link\n4500123,vk.com/wall-7_4500123\n4500124,vk.com/wall-7_4500124", "--column: 'id', 'link'"),
        ("id,Кто\n90,vk.com/id711\n95,vk.com/id712", "--column: 'id', 'Кто'"),
        ("id,author,site\n90,Анна,vk.com/chess\n95,Борис,vk.com/go", "--column: 'id', 'author', 'site'"),
        ("domain,closed\n1,0\n1,1", "no column of accounts"),
        ("domain,closed\n0,1\n1,1\n1,0", "no column of accounts"),
        (
            "judge,judged,why\n7000001,8000001,\n7000002,8000002,\n7000003,8000003,USER",
            "--column: 'judge', 'judged'",
        ),
        ("711,712\n713,714", "--column all"),
        ("Имя;Telegram\nАнна;@anna\nБорис;@boris", "--column: 'Имя', 'Telegram'"),
        ("text,likes,user_id\nhi, all,5,7000001\nok,6,7000002", "more cells.*'user_id'.*row 2: '5, 7000001'"),
        ('user_id,text\n711,"привет\n712,ок\n713,"да"', "row 2 has a quote that is never closed"),
    ],
)
def test_a_doubt_is_a_question_that_names_the_headings(saved, text, message):
    with pytest.raises(UserError, match=message):
        read_seed_file(saved(text))


def test_a_column_is_chosen_by_its_exact_heading_or_all_are_read(saved):
    assert read_seed_file(saved("_id,ID\n5,711"), "ID").seeds == ["711"]
    assert read_seed_file(saved("_id,ID\n5,711"), "_id").seeds == ["5"]
    assert read_seed_file(saved("711,712\n713,714"), "all").seeds == ["711", "712", "713", "714"]


def test_notes_name_the_column_and_every_row_that_is_no_account(saved):
    text = "Конкурс\nИмя;Профиль\nАнна;id711\nБорис;\nВера;#Н/Д\nМы;vk.com/club7\nГлеб;id712 новый\nИтого;5"
    assert read_seed_file(saved(text)).notes == [
        "Read the column 'Профиль'.",
        "Skipped 3 rows with no account (row 1: 'Конкурс'; row 4: 'Борис'; row 8: 'Итого, 5').",
        "1 entry is no VK id, name or link, and will stay unscored (row 5: '#Н/Д').",
        "Left out the text beside the id or link in 1 row (row 7: 'id712 новый').",
        "Among the accounts is 1 community or post (row 6: 'vk.com/club7'). "
        "Its whole audience is scanned too.",
    ]


@pytest.mark.parametrize("accounts", ["ID пользователя", "Ссылка на профиль", "VK ID", "uid", "Аккаунт"])
def test_one_vocabulary_for_every_kind_of_file_and_for_sheets(workbook, accounts):
    about = [["О файле"], ["Выгружено", 2024]]
    labelled = workbook(
        about, [["№", accounts, "Метка", "Группа"], [1, "vk.com/id711", "Бот", "а"], [2, 712, False]]
    )
    assert read_seed_file(labelled).seeds == ["vk.com/id711", "712"]
    assert read_labels(labelled) == [(711, True, "а", None), (712, False, None, None)]
    assert read_friend_lists(workbook([[accounts, "ID друга"], [711, 5], [711, 6]], about)) == {711: [5, 6]}


def test_labels_take_russian_values_and_name_what_they_skip(saved):
    notes = []
    text = "id;Ссылка;Бот\n711;vk.com/anna;ИСТИНА\n;vk.com/id712;нет\n713;vk.com/id713;\nИтого;;2"
    assert read_labels(saved(text), notes.append) == [(711, True, None, None), (712, False, None, None)]
    assert notes == [
        "Read the columns 'id', 'Бот'.",
        "Skipped 2 rows (row 4: '713, vk.com/id713'; row 5: 'Итого, 2').",
    ]


def test_bad_rows_are_named_together_under_the_real_heading(saved):
    text = "VK ID;Метка\n711;может\nАнна;бот\n" + "1,2E+08;бот\n" * 5
    message = r"row 2: the label 'может'.*row 3: VK ID is 'Анна'.*row 6: the id .* rounded.*and 2 more"
    with pytest.raises(UserError, match=message):
        read_labels(saved(text))
    with pytest.raises(UserError, match=r"account_id,friend_id.*has: 'VK ID', 'Друзей', 'Фото'"):
        read_friend_lists(saved("VK ID;Друзей;Фото\n711;0;0\n712;30;2"))


def test_a_first_word_that_may_be_a_title_is_pointed_out(saved):
    [note] = read_seed_file(saved("Winners\nid711\nid712", "list.txt")).notes
    assert "'Winners', as a screen name" in note


def test_a_cover_sheet_does_not_outrank_a_list_with_no_header(workbook):
    with pytest.raises(UserError, match="several sheets"):
        read_seed_file(workbook([["Ссылка", "vk.com/club7"], ["Дата", "вчера"]], [[711], [712]]))


def test_a_seed_outside_the_column_is_pointed_out(saved):
    notes = read_seed_file(saved("Лайки vk.com/id5\nid;Имя\n713;Анна")).notes
    assert "Also read the seeds that stand outside the column (row 1: 'Лайки vk.com/id5')." in notes
