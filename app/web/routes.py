"""Every route of the site, in the order in which they are tried."""

from app.web import ask_address, home, our_house, preferences, rules, service, to_the_name
from app.web.house import export, pages, parents_key, replay, sums, wardrobe
from app.web.owner import asks, backups, share
from app.web.owner import page as owners_page
from app.web.room import code, page, poll
from app.web.school import class_lists, class_reports, pupils, teacher

_MODULES = (
    *(page, poll, code),
    *(home, our_house, rules, preferences, ask_address, to_the_name, service),
    *(pages, sums, replay, export, wardrobe, parents_key),
    *(owners_page, asks, backups, share),
    *(class_lists, teacher, class_reports, pupils),
)
ROUTERS = [module.router for module in _MODULES]
