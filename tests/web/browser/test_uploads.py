from playwright.sync_api import expect

from friendprint.files.tables import read_table
from friendprint.sandbox import Account
from tests.web.site import served


def table(text):
    return {"name": "people.csv", "mimeType": "text/csv", "buffer": text.encode()}


def test_a_refused_file_is_removed_bad_lines_show_and_the_table_comes_back(open_page, world, tmp_path):
    _, user = world({711: Account()})
    people = table("Имя;id\nАнна;711\n<b>Борис</b>;\nВера;#N/A\n")
    with served(user) as site:
        page = open_page(f"{site.url}/submit")
        start, status = page.get_by_role("button", name="Start the batch"), page.get_by_role("status")
        page.get_by_label("Posts, communities").fill("712")
        page.get_by_label("Or a file").set_input_files(table("id\n1.2E+08\n"))
        expect(status).to_contain_text("was rounded")
        expect(start).to_be_disabled()
        page.get_by_role("button", name="Remove the file").press("Enter")
        expect(status).to_contain_text("For 1 account")
        expect(page.get_by_role("button", name="Remove the file")).to_be_hidden()

        page.get_by_label("Or a file").set_input_files(people)
        expect(status).to_contain_text("Skipped 1 row with no account (row 3: '<b>Борис</b>')")
        expect(status).to_contain_text("row 4: '#N/A'")
        start.click()

        page.get_by_text("Add the result to your own table").click()
        page.get_by_label("The file that you submitted").set_input_files(people)
        with page.expect_download() as download:
            page.get_by_role("button", name="Get it for Excel").click()
        rows = read_table(download.value.path()).select("имя", "account_id").rows()
        assert rows == [("Анна", "711"), ("<b>Борис</b>", None), ("Вера", None)]
        page.close()
