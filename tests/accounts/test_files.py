"""Profiles from and to .jhd and CSV files."""

import io
import json
import random
import re
from datetime import datetime, timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from jyotisha.accounts.places import index
from jyotisha.accounts.revisions import choose_conventions
from jyotisha.accounts.transfer.files import read_births
from jyotisha.astro.conventions import Conventions
from jyotisha.problems import Problem
from tests.support.chat import text_of
from tests.support.people import make_profile

HEADINGS = "Name,Date,Time,Place\n"


def read(text, name="people.csv", encoding="utf-8"):
    return [
        each.code if isinstance(each, Problem) else (each.row.name, f"{each.birth.reported_instant:%F %R}")
        for each in read_births(name, text.encode(encoding))
    ]


def jhd(time="9.05", zone="-8.00", longitude="-116.24", latitude="39.54", day="6\n21\n1988"):
    return "\r\n".join([day, time, zone, longitude, latitude])


def preview(client, *files):
    return client.post("/profiles/import/", {"file": [SimpleUploadedFile(*file) for file in files]})


def save(client, page):
    ticked = map(unescape, re.findall(r'name="person" value="([^"]+)" checked', page.text))
    return client.post("/profiles/import/", {"person": list(ticked), "save": ""}, follow=True)


@pytest.mark.parametrize(
    ("text", "utc", "place"),
    [
        (jhd("14.199999999", "-5.30", "-77.35", "12.59"), "1988-06-21 08:50", (12.983333, 77.583333)),
        (jhd("7.999999999", "3.30", "52.425", "47.34", "1\n2\n1990"), "1990-01-02 11:30", (47.566667, -52.708333)),
        (jhd("23.599999999", "-0.00", "0.073", "-0.30"), "1988-06-22 00:00", (-0.5, -0.121667)),
    ],
)
def test_a_jhd_file_has_minutes_after_the_point_and_east_is_negative(text, utc, place):
    [person] = read_births("Mei.JHD", text.encode())
    assert (read(text, "Mei.JHD"), (person.birth.latitude, person.birth.longitude)) == ([("Mei", utc)], place)


def test_the_files_offset_decides_and_the_preview_says_where_history_differs(owner_client):
    assert read(jhd(), "Mei.jhd") == [("Mei", "1988-06-21 01:05")]
    note = "The file's offset, UTC+08:00, is used. By our records the clocks there kept UTC+09:00."
    assert note in text_of(preview(owner_client, ("Mei.jhd", jhd().encode())))
    assert "The file's offset" not in text_of(preview(owner_client, ("Mei.jhd", jhd(zone="-9.0").encode())))


@pytest.mark.parametrize(
    "text", ["", jhd("9.75"), jhd("nan"), jhd(zone="-20"), jhd(latitude="95"), jhd(day="2\n30\n1988")]
)
def test_a_bad_jhd_file_is_a_problem(text):
    assert read(text, "Mei.jhd")[0].startswith("invalid_")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("姓名,出生日期,出生时间,出生地\n小禾,1996年8月17日,凌晨0点05,长沙\n", "gbk"),
        ("姓名,出生日期,出生時間,出生地點\n小禾,1996/8/17,00:05,湖南長沙\n", "big5"),
        ("sep=;\n\n姓名;生日（农历）;时间;省份;城市\n;;;;\n小禾;1996-7-4;0:05:00;湖南;长沙\n", "utf-8-sig"),
        ("PLACE\tDate of birth\tFull name\nChangsha\t1996-08-17 00:05\t小禾\n", "utf-16"),
        ("名字,年,月,日,时,分,纬度,经度,时区\n小禾,1996,8,17,0,5,28°12′N,东经112.97,8\n", "utf-8"),
        ("Name,Date,Time,Place\n 小禾 ,35294,0.003472222,长沙\n", "utf-8"),
        ("Name,Date,Time,Place,Zone\n小禾,１９９６－８－１６,16:05,长沙,UTC\n", "utf-8"),
    ],
)
def test_a_sheet_is_read_however_it_was_saved(text, encoding):
    assert read(text, encoding=encoding) == [("小禾", "1996-08-16 16:05")]


def test_one_symbol_does_not_make_a_sheet_another_encoding():
    sheet = "name,date,time,latitude,longitude,zone\nBob,1985-11-17,06:05,51.5,−0.12,Europe/London\n"
    assert read(sheet) == [("Bob", "1985-11-17 06:05")]


def test_a_bad_row_is_named_and_the_rest_go_on(tmp_path):
    rows = ["A,1999/2/30,8:00,杭州", "B,4/5/1990,8:00,杭州", "C,1990-01-01,8:00,Nowhereville", "D,1990-01-01,8:00,杭州"]
    rows += ["E,1990-01-01,8:00,乌鲁木齐", "F,1990-01-01,8:00,Springfield", "G,1990-01-01,8:00,Paris,Texas"]
    (path := tmp_path / "people.csv").write_text(HEADINGS + "\n".join(rows), "utf-8")
    call_command("read_births", path, stdout=(output := io.StringIO()))
    lines = [json.loads(line) for line in output.getvalue().splitlines()]
    codes = ["invalid_date", "which_date", "invalid_place", None, "xinjiang", "ambiguous_place", "invalid_row"]
    assert [line.get("problem") for line in lines] == codes
    assert (lines[0]["message"][:7], lines[3]["utc"]) == ("Row 2 A", "1990-01-01T00:00:00Z")
    with pytest.raises(CommandError, match="could not be read"):
        call_command("read_births", tmp_path / "missing.csv")


def test_one_plain_date_tells_how_to_read_the_others_and_a_wrong_sign_is_caught():
    assert read(f"{HEADINGS}A,4/5/1995,8:00,杭州\nB,25/3/1995,8:00,杭州")[0] == ("A", "1995-05-04 00:00")
    assert read("Name,Date,Time,Lat,Lon,Zone\nA,1995-05-04,8:00,40.71,74.01,America/New_York") == ["misfit"]


def test_nothing_is_saved_before_the_click_and_nobody_twice(profile, owner, owner_client):
    page = preview(
        owner_client, ("a.csv", f"{HEADINGS}<b>Ma</b>,1965-03-02,,长沙".encode()), ("Mei.jhd", jhd().encode())
    )
    assert (owner.profiles.count(), "<b>Ma" in page.text) == (1, False)
    assert "2 people were added" in text_of(save(owner_client, page))
    save(owner_client, page)
    assert [(each.name, each.is_self, each.current.time_unknown) for each in owner.profiles.all()[1:]] == [
        ("<b>Ma</b>", False, True),
        ("Mei", False, False),
    ]


def test_a_file_past_a_limit_is_refused(profile, owner, owner_client):
    def people(count, padding=0):
        return "a.csv", (
            HEADINGS + "".join(f"P{n},1990-01-01,8:00,杭州\n" for n in range(count)) + "\n" * padding
        ).encode()

    assert "more than 50 people" in text_of(preview(owner_client, people(51)))
    assert "at most 50 profiles" in text_of(save(owner_client, preview(owner_client, people(50))))
    assert owner.profiles.count() == 1
    assert "P0" in text_of(preview(owner_client, people(1, 900_000)))
    for padding in (1024 * 1024, 2_000_000):
        assert "up to 1 MB." in text_of(preview(owner_client, people(1, padding)))


def test_export_then_import_gives_the_same_instants_and_places(owner, owner_client):
    chance = random.Random(18)
    for number in range(50):
        place = index.place_at(chance.randrange(20_000))
        local = datetime(1901, 1, 1) + timedelta(minutes=chance.randrange(120 * 365 * 1440))
        site = {"latitude": place.latitude, "longitude": place.longitude, "zone": place.region.zone}
        time = chance.choice([{"minutes": 5, "time_kind": "record"}, {"minutes": 30}, {"time_kind": "unknown"}])
        name = chance.choice(["=1+1", "-", "王, 小明", '"Jo"', "@a"]) + str(number)
        profile = make_profile(owner, is_self=False, name=name, local=str(local), **site, **time)
        choose_conventions(
            profile, Conventions(chance.choice(["lahiri", "true_chitra"]), chance.choice(["mean", "true"]))
        )

    sheet = owner_client.get("/profiles/export.csv").content
    assert not re.search(r'(?m)^"?[=@-]', sheet.decode())
    for profile, person in zip(owner.profiles.all(), read_births("all.csv", sheet), strict=True):
        birth = profile.current
        [alone] = read_births("one.jhd", owner_client.get(f"/profiles/{profile.pk}/export.jhd").content)
        for each in (person, alone):
            assert not isinstance(each, Problem), each.message
            # Clocks on mean time were never a whole number of minutes from UTC.
            assert timedelta() <= each.birth.reported_instant - birth.instant < timedelta(minutes=1)
            assert (each.birth.latitude, each.birth.longitude) == pytest.approx(
                (birth.latitude, birth.longitude), abs=1e-6
            )
        again = person.row.name, person.row.conventions, person.birth.time_kind
        assert again == (profile.name, birth.conventions, birth.time_kind)
