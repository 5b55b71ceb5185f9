"""Draws the QR code of a link, for `link-box.js`. Only the page's script knows the whole link."""

from markupsafe import Markup
from starlette.responses import Response

from mission.web.server.requests import PageRequest, post


def qr_svg(text: str) -> Markup | None:
    """Returns None if the text is too long for any QR code."""
    import segno

    try:
        code = segno.make_qr(text, error="l")
    except segno.DataOverflowError:
        return None
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def draw_qr(request: PageRequest) -> Response:
    return request.page("qr_code.html", picture=qr_svg(request.text("text")))


# It changes nothing. It is a POST so that the link, which may be long or hold the key, is in no address.
ROUTES = (post("/qr-code", draw_qr, once=False),)
