"""A tablet's poor Wi-Fi, in the browser."""


class Link:
    """The Wi-Fi. While `losing` names a direction, attempts or their acknowledgements vanish on the way."""

    def __init__(self, page):
        self.losing, self.down = None, False
        self._page = page
        page.route_web_socket("**/socket.io/**", self._carry)
        page.reload()

    def _carry(self, tablet):
        if self.down:
            return tablet.close()
        self._tablet, server = tablet, tablet.connect_to_server()
        tablet.on_message(lambda message: self._pass("attempts", message, server))
        server.on_message(lambda message: self._pass("acknowledgements", message, tablet))

    def _pass(self, direction, message, to):
        if direction == self.losing and '"uid"' in message:
            self.down = True
            self._tablet.close()
        else:
            to.send(message)

    def cut(self):
        self.down = True
        self._page.route("**/*", lambda request: request.abort())
        self._tablet.close()

    def mend(self):
        self.losing, self.down = None, False
        self._page.unroute("**/*")
