"""The least JSON that discord.py takes for each of Discord's objects."""

BOT_ID = 900_000_000_000_000_001
APPLICATION_ID = 900_000_000_000_000_002


def user(user_id):
    name = "Friendless" if user_id == BOT_ID else f"member{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


def member(user_id):
    return {"user": user(user_id), "roles": [], "flags": 0, "joined_at": "2020-01-01T00:00:00+00:00"}


def application():
    texts = dict.fromkeys(["name", "description", "verify_key"], "Friendless")
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0}
    return {"id": str(APPLICATION_ID), "icon": None, "owner": user(1), **texts, **flags}


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "games", "position": 0}


def guild(club):
    return {"id": str(club.guild_id), "name": "Club", "unavailable": False, "channels": [channel(club.channel_id)]}


def message(message_id, channel_id, body, reactions):
    """`reactions` holds the users behind each emoji."""
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "type": 0,
        "author": user(BOT_ID),
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "reactions": [
            {"emoji": {"id": None, "name": emoji}, "count": len(users), "me": BOT_ID in users}
            for emoji, users in reactions.items()
        ],
    }


def reaction_event(club, message_id, user_id, emoji):
    ids = {"guild_id": club.guild_id, "channel_id": club.channel_id, "message_id": message_id, "user_id": user_id}
    return {key: str(value) for key, value in ids.items()} | {"emoji": {"id": None, "name": emoji}, "type": 0}


def slash_command(interaction_id, token, club, user_id, name, texts, attachment):
    options = [{"name": option, "type": 3, "value": text} for option, text in texts.items()]
    data = {"id": "1", "name": name, "type": 1, "options": options}
    if attachment:
        options.append({"name": "file", "type": 11, "value": attachment["id"]})
        data["resolved"] = {"attachments": {attachment["id"]: attachment}}
    return {
        "id": str(interaction_id),
        "application_id": str(APPLICATION_ID),
        "type": 2,
        "version": 1,
        "token": token,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(club.guild_id),
        "channel": channel(club.channel_id),
        "member": member(user_id),
        "data": data,
    }
