"""A client on aioquic that knows nothing of Hitframe but the schema.

Usage: plain_client.py HITFRAME_BINARY SCHEMA

It starts the built-in arena, logs two players in, walks one to the other and hits it.
"""

import asyncio
import contextlib
import hashlib
import importlib
import math
import os
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from aioquic.asyncio import QuicConnectionProtocol, connect
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.events import DatagramFrameReceived, StreamDataReceived
from cryptography.hazmat.primitives.serialization import Encoding

SLASH = 1


def compile_schema(schema, folder):
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"--python_out={folder}"]
    subprocess.run([*protoc, f"-I{schema.parent}", schema.name], check=True)
    sys.path.insert(0, folder)
    return importlib.import_module("hitframe_pb2")


def with_length(payload):
    prefix, length = bytearray(), len(payload)
    while length >= 0x80:
        prefix.append(length & 0x7F | 0x80)
        length >>= 7
    return bytes(prefix) + bytes([length]) + payload


def split_message(buffer):
    """The first whole message in the buffer, or None, and what is left."""
    length = 0
    for index, byte in enumerate(buffer):
        length |= (byte & 0x7F) << 7 * index
        end = index + 1 + length
        if byte < 0x80:
            if end <= len(buffer):
                return buffer[index + 1 : end], buffer[end:]
            break
    return None, buffer


class Player(QuicConnectionProtocol):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.buffer = b""
        self.answer = None
        self.actors = {}
        self.news = []

    def quic_event_received(self, event):
        if isinstance(event, DatagramFrameReceived):
            self.hear(event.data)
        elif isinstance(event, StreamDataReceived):
            message, self.buffer = split_message(self.buffer + event.data)
            while message is not None:
                self.hear(message)
                message, self.buffer = split_message(self.buffer)

    def hear(self, payload):
        message = wire.ServerMessage.FromString(payload)
        match message.WhichOneof("body"):
            case "login_res":
                self.answer = message.login_res
            case "online":
                self.news.append((message.online.player.name, message.online.in_or_out))
            case "update":
                self.actors |= {
                    actor.actor_id: actor for actor in message.update.actors
                }

    def say(self, *, datagram=False, **body):
        payload = wire.ClientMessage(**body).SerializeToString()
        if datagram:
            self._quic.send_datagram_frame(payload)
        else:
            self._quic.send_stream_data(0, with_length(payload))
        self.transmit()

    @property
    def me(self):
        return self.actors[self.answer.my_player.actor_id]


async def until(what, holds):
    for _ in range(3000):
        if holds():
            print(f"ok: {what}")
            return
        await asyncio.sleep(0.01)
    raise AssertionError(f"gave up waiting until {what}")


@contextlib.asynccontextmanager
async def logged_in(address, name):
    # The digest in the address takes the place of a certificate authority.
    configuration = QuicConfiguration(
        alpn_protocols=["hitframe/1"],
        max_datagram_frame_size=65536,
        verify_mode=ssl.CERT_NONE,
    )
    async with connect(
        address.hostname,
        address.port,
        configuration=configuration,
        create_protocol=Player,
    ) as player:
        certificate = player._quic.tls._peer_certificate.public_bytes(Encoding.DER)
        assert hashlib.sha256(certificate).hexdigest() == address.fragment
        player.say(login=wire.Login(name=name))
        await until(f"{name} is answered", lambda: player.answer)
        assert player.answer.result, player.answer.reason
        actor = player.answer.my_player.actor_id
        await until(f"{name} gets updates", lambda: actor in player.actors)
        yield player


async def fight(address):
    async with logged_in(address, "ada") as ada:
        async with logged_in(address, "bo") as bo:
            assert "ada" in [other.name for other in bo.answer.other_players]
            await until("ada hears that bo came", lambda: ada.news == [("bo", True)])

            def way():
                here, there = ada.me.transform, bo.me.transform
                return there.x - here.x, there.z - here.z

            full_hp, towards = bo.me.hp, math.atan2(*way())
            walk = wire.PlayerOrder(order=wire.ORDER_TYPE_WALK, direction=towards)
            ada.say(order=walk)
            await until("ada has walked up to bo", lambda: math.hypot(*way()) < 1.2)
            assert ada.me.state == "walk"

            slash = wire.PlayerOrder(
                order=wire.ORDER_TYPE_SKILL, skill_id=SLASH, sequence=1
            )
            for _ in range(30):
                ada.say(order=slash, datagram=True)
                await asyncio.sleep(0.05)
            await until("bo is hit", lambda: bo.me.hp < full_hp)
            await until("ada is idle", lambda: ada.me.state == "idle")
            assert bo.me.hp == full_hp - 20, "an order that is repeated acts once"
        await until("ada hears that bo left", lambda: ada.news[1:] == [("bo", False)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        wire = compile_schema(Path(sys.argv[2]), scratch)
        serve = [sys.argv[1], "serve", "--headless", "--listen", "127.0.0.1:0"]
        environment = os.environ | {"HITFRAME_HOME": scratch}
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE) as server:
            try:
                line = server.stdout.readline().decode().strip()
                asyncio.run(fight(urlsplit(line)))
            finally:
                server.terminate()
    print("1 passed, 0 failed")
