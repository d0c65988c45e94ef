import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client
from django.urls import path

from jyotisha.urls import urlpatterns as product_patterns
from tests.support.chat import text_of

pytestmark = pytest.mark.urls(__name__)


def fail(request, error):
    raise error


urlpatterns = [
    *product_patterns,
    path("forbidden/", fail, {"error": PermissionDenied()}),
    path("broken/", fail, {"error": ValueError("born at 14:20")}),
]


@pytest.mark.parametrize(
    ("method", "url", "host", "status", "english", "chinese"),
    [
        ("get", "/", "elsewhere.example", 400, "could not be read", "无法读取"),
        ("get", "/forbidden/", "testserver", 403, "not open to you", "没有这个页面的权限"),
        ("post", "/accounts/login/", "testserver", 403, "form has expired", "表单已过期"),
        ("get", "/nowhere/", "testserver", 404, "nothing at this address", "这里没有内容"),
        ("get", "/broken/", "testserver", 500, "on our side", "我们这边"),
    ],
)
def test_each_error_has_a_page_in_both_languages_that_needs_no_database(method, url, host, status, english, chinese):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    for language, words in (("en", english), ("zh-CN", chinese)):
        response = getattr(client, method)(url, headers={"Accept-Language": language, "Host": host})
        assert response.status_code == status
        assert words in text_of(response)
        assert "14:20" not in response.text
