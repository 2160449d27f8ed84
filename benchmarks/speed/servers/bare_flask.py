"""The least that a JSON POST costs on this stack."""

from flask import Flask, request

app = Flask(__name__)


@app.post("/v1/tables/<code>/pass")
def pass_card(code):
    return {"result": "ok", "card": request.get_json()["card"]}
