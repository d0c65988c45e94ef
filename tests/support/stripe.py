"""Stripe on loopback: the few calls that we make of it, its payment page, and the webhooks that it would send."""

import hmac
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

KEY, SECRET = "sk_test_loopback", "whsec_loopback"
WEBHOOK = "/billing/stripe/webhook/"


class LoopbackStripe(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked = []
        self.sessions, self.payments, self.refunds, self.disputes = {}, {}, [], []
        self.is_down = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def latest(self):
        return list(self.sessions.values())[-1]

    def begin(self, form):
        self.asked.append(form)
        number = len(self.asked)
        self.sessions[f"cs_{number}"] = {
            "object": "checkout.session",
            "id": f"cs_{number}",
            "url": f"{self.url}/pay/cs_{number}",
            "status": "open",
            "payment_status": "unpaid",
            "payment_intent": None,
            "amount_total": int(form["line_items[0][price_data][unit_amount]"]),
            "currency": form["line_items[0][price_data][currency]"],
            "success_url": form["success_url"],
        }
        return self.latest

    def complete(self, session=None, payment_status="paid"):
        session = session or self.latest
        payment = session["id"].replace("cs_", "pi_")
        session.update(status="complete", payment_status=payment_status, payment_intent=payment)
        self.payments[payment] = {"object": "payment_intent", "id": payment, "status": "processing"}
        return dict(session)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path.startswith("/pay/"):
            session = self.server.complete(self.server.sessions[self.path.removeprefix("/pay/")])
            self._send(303, "", Location=session["success_url"])
        else:
            self._answer(lambda: self.server.begin(form))

    def do_GET(self):
        stripe, (*_, kind, name) = self.server, urlsplit(self.path).path.split("/")
        if kind == "pay":
            self._send(200, '<form method="post"><button>Pay</button></form>', "text/html")
        elif kind == "v1":
            self._answer(lambda: {"object": "list", "data": getattr(stripe, name), "has_more": False})
        elif kind:
            self._answer(lambda: (stripe.sessions | stripe.payments)[name])
        else:
            self._send(404, "")

    def _answer(self, make):
        if self.server.is_down or self.headers["Authorization"] != f"Bearer {KEY}":
            self._send(400, json.dumps({"error": {"type": "invalid_request_error", "message": "No."}}))
        else:
            self._send(200, json.dumps(make()))

    def _send(self, status, body, kind="application/json", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(body.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


def notify(client, kind, thing, *, secret=SECRET, age=0):
    """Returns the status of our answer."""
    body, moment = json.dumps({"id": "evt_1", "type": kind, "data": {"object": thing}}), int(time.time()) - age
    signature = hmac.new(secret.encode(), f"{moment}.{body}".encode(), "sha256").hexdigest()
    headers = {"Stripe-Signature": f"t={moment},v1={signature}"} if secret else {}
    return client.post(WEBHOOK, body, content_type="application/json", headers=headers).status_code


@pytest.fixture
def stripe(settings):
    with LoopbackStripe() as server:
        settings.STRIPE_KEY, settings.STRIPE_WEBHOOK_SECRET, settings.STRIPE_API_BASE = KEY, SECRET, server.url
        yield server
