import pytest

from consult.markdown import escape_markdown, render_markdown
from consult.models import Feedback, Incident
from jyotisha.ops.loopback_model import Say
from tests.support.chat import Chat, text_of
from tests.support.people import make_profile


def listed(client, **query):
    return [each.title for each in client.get("/conversations/", query).context["found"]]


def test_rename_pin_and_archive(chat, profile):
    chat.ask("Older", topic="career")
    newer = Chat(chat.client, profile)
    newer.ask("Newer", topic="career")

    chat.post(f"{chat.url}arrange/", title="  我的  事业 ")
    assert listed(chat.client) == ["Newer", "我的 事业"]
    chat.post(f"{chat.url}arrange/", pinned="yes")
    assert "New conversation 我的 事业 Newer" in newer.text()

    chat.post(f"{chat.url}arrange/", archived="yes")
    assert "我的 事业" not in newer.text()
    assert listed(chat.client, archived="") == ["我的 事业"]
    chat.ask(topic="wealth")
    assert "我的 事业" in newer.text()


def test_an_overlong_title_is_refused(chat):
    chat.ask("Kept", topic="career")
    chat.post(f"{chat.url}arrange/", title="x" * 81)
    assert "A title needs 1 to 80 characters." in chat.text()
    assert listed(chat.client) == ["Kept"]


@pytest.mark.parametrize(
    ("query", "found"), [("成都", True), ("ＣＡＦＥ  成都", True), ("100%", True), ("1_0", False), ("成都 北京", False)]
)
def test_search_looks_in_messages(chat, stranger_client, query, found):
    chat.ask("Plans", topic="career")
    chat.ask("想在成都开一家 Cafe, 100% sure", topic="career")
    assert listed(chat.client, q=query) == ["Plans"] * found
    assert listed(stranger_client, q=query) == []


def test_export_holds_the_whole_conversation_as_text(chat):
    reply = chat.ask("<script>alert(1)</script>?", topic="career")
    response = chat.client.get(f"{chat.url}export/")

    assert response["Content-Disposition"].startswith("attachment")
    assert reply.text.strip() in response.text
    assert "<script>" not in response.text.replace("\\<", "")


def test_a_thumbs_down_takes_reasons_and_joins_the_queue_once(chat):
    reply = chat.ask(topic="career")
    chat.post(f"/messages/{reply.pk}/rate/")
    chat.post(f"/messages/{reply.pk}/rate/", reasons=["vague", "off_topic"])

    assert "What was wrong?" in chat.text()
    assert (Incident.objects.get().source, Incident.objects.get().diagnosis) == ("thumbs_down", "vague; off_topic")
    assert "out of date" in text_of(chat.post(f"/messages/{reply.pk}/rate/", reasons=["made up"]))
    chat.post(f"/messages/{reply.pk}/rate/", helpful="true")
    assert "What was wrong?" not in chat.text()


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**事业：**今年", "<p><strong>事业：</strong>今年</p>"),
        ("**事业&财运：**今年", "<p><strong>事业&amp;财运：</strong>今年</p>"),
        ("是**「木星」**在*（庙）*位", "<p>是<strong>「木星」</strong>在<em>（庙）</em>位</p>"),
        ("**半句话", "<p>半句话</p>"),
        ("2020~2021年和2024~2025年，~~不~~", "<p>2020~2021年和2024~2025年，~~不~~</p>"),
        ("<img src=x onerror=y>", "<p>&lt;img src=x onerror=y&gt;</p>"),
        (
            "[a](https://example.com) [b](//example.com) [c](/cases/1/)",
            '<p><a>a</a> <a>b</a> <a href="/cases/1/">c</a></p>',
        ),
        ("![a](/x.png)", "<p>!<a>a</a></p>"),
        ("```\nopen\n\n> fact", "<p>```<br>\nopen</p>\n<blockquote>\n<p>fact</p>\n</blockquote>"),
        (f"**{escape_markdown('*a* [b](/c/) &lt;')}**", "<p><strong>*a* [b](/c/) &amp;lt;</strong></p>"),
    ],
)
def test_markdown_is_safe_and_suits_chinese(markdown, html):
    assert render_markdown(markdown).strip() == html


@pytest.mark.parametrize("query", ["适合换工作", "lighthouse 稳住"])
def test_search_reads_through_bold_and_across_a_question_and_its_answer(chat, model, query):
    model.queue(Say("现在适合**换工作**。先稳住。"))
    chat.ask("A lighthouse", topic="career")
    chat.post(f"{chat.url}arrange/", title="Plans")
    assert listed(chat.client, q=query) == ["Plans"]


def test_export_says_which_replies_are_not_whole_answers(chat, model):
    model.queue(Say("Shown. And th", ending="max_tokens"), Say("A reading."))
    chat.post(f"/messages/{chat.ask().pk}/retry/")
    _title, _question, failed, whole = chat.client.get(f"{chat.url}export/").text.split("\n## ")
    assert ("failed before its end" in failed, "a retry replaced" in failed) == (True, True)
    assert ("before its end" in whole, "replaced" in whole) == (False, False)


def test_export_holds_the_table_of_a_match(chat, model, owner):
    partner = make_profile(owner, is_self=False, name="Wen", local="1988-02-11 09:10")
    model.queue(Say("You suit each other."))
    reply = chat.ask(topic="compatibility", partner=partner.pk)
    [section] = reply.shown_tables
    assert f"| {' | '.join(section['table']['rows'][0])} |" in chat.client.get(f"{chat.url}export/").text


def test_a_second_tap_on_the_thumb_keeps_the_reasons(chat):
    address = f"/messages/{chat.ask().pk}/rate/"
    chat.post(address, reasons=["vague"])
    chat.post(address)
    assert Feedback.objects.get().reasons == ["vague"]
    chat.post(address, no_reasons="true")
    assert Feedback.objects.get().reasons == []


def test_archiving_says_where_the_conversation_went(chat):
    chat.ask()
    assert "was archived" in text_of(chat.client.post(f"{chat.url}arrange/", {"archived": "yes"}, follow=True))
