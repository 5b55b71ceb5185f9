"""A file that a page's script sends as the whole body of a request."""

from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from mission.web.server.requests import PageRequest, answer


def upload(path: str, handler: Callable[[PageRequest, bytes], Response], most_bytes: int) -> Route:
    """Makes a route for an upload. The request's `fields` come from the query string."""
    too_large = f"The file is larger than the limit of {most_bytes // 2**20} MB."

    async def endpoint(http: Request) -> Response:
        if int(http.headers.get("content-length", 0)) > most_bytes:
            raise HTTPException(413, too_large)
        data = bytearray()
        try:
            async for chunk in http.stream():
                data += chunk
                if len(data) > most_bytes:
                    raise HTTPException(413, too_large)
        except ClientDisconnect:
            raise HTTPException(400, "The file did not arrive whole.") from None
        request, body = PageRequest(http), bytes(data)
        return await request.site.submissions.once(
            http, body, False, lambda: answer(lambda _: handler(request, body), request)
        )

    return Route(path, endpoint, methods=["POST"])
