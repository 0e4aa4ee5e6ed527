"""A child's weeks turn by the clock of the device that she plays on."""

from harness.phone import HOST


def test_a_page_tells_the_server_its_time_zone(chromium, server):
    with chromium.new_context(timezone_id="Asia/Kolkata") as context:
        context.new_page().goto(f"http://{HOST}:{server.port}/")
        assert {each["name"]: each["value"] for each in context.cookies()}["utc_offset"] == "330"
