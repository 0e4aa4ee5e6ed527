"""The cookie that keeps a device's switches."""


def switch(device, **fields):
    return device.http.post("/preferences", data=fields)


def test_there_is_no_cookie_until_somebody_chooses(device):
    phone = device()
    assert phone.http.get("/preferences").json() == {}
    assert "preferences" not in phone.http.cookies


def test_each_switch_is_kept_for_its_device_alone(device):
    phone = device()
    switch(phone, sound="off")
    switch(phone, voice="on", colour="red")
    assert phone.http.get("/preferences").json() == {"sound": "off", "voice": "on"}
    assert device().http.get("/preferences").json() == {}


def test_a_wrong_value_is_refused_and_loses_nothing(device):
    phone = device()
    switch(phone, sound="off")
    assert switch(phone, sound="on", voice="loud; Path=/").status_code == 422
    assert phone.http.get("/preferences").json() == {"sound": "off"}


def test_only_what_makes_sense_is_read_from_a_damaged_cookie(device):
    damaged = {"cookie": "preferences=sound:loud|voice:on|:|x:on|%ff"}
    assert device().http.get("/preferences", headers=damaged).json() == {"voice": "on"}


def test_the_cookie_lasts_and_keeps_to_its_route(start_server, device):
    phone = device(start_server(USTOLU_PUBLIC_URL="https://hry.example/hry/"))
    answer = phone.http.post(
        "/hry/preferences", data={"sound": "off"}, headers={"host": "hry.example"}
    )
    (cookie,) = (c for c in answer.headers.get_list("set-cookie") if c.startswith("preferences="))
    terms = {"HttpOnly", "Max-Age=34560000", "Path=/hry/preferences", "SameSite=lax", "Secure"}
    assert set(cookie.split("; ")[1:]) == terms
