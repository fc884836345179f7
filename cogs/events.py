"""Gateway events: reactions, and servers coming and going."""

import discord

from bot.client import Friendless
from bot.cog import Cog
from bot.services import guilds, housekeeping, listed_titles
from bot.services.personalise import learning
from storage.jobs import Shards


class Events(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        await self._catch_up(self.client.own_shards)

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        if self.client.is_ready():  # a shard could not resume, so its events were lost
            await self._catch_up(Shards((shard_id,), self.client.shard_count or 1))

    async def _catch_up(self, shards: Shards) -> None:
        await guilds.reconcile_presence(self.app, self.client.server_ids(), shards)
        await housekeeping.start(self.app)
        await learning.catch_up(self.app, shards)
        self.app.wake()
        await listed_titles.warm_up(self.app)

    @Cog.listener("on_raw_reaction_add")
    @Cog.listener("on_raw_reaction_remove")
    async def on_reaction(self, event: discord.RawReactionActionEvent) -> None:
        if self.client.user and event.user_id != self.client.user.id:
            await learning.reactions_changed(self.app, event.message_id)

    @Cog.listener("on_raw_reaction_clear")
    @Cog.listener("on_raw_reaction_clear_emoji")
    async def on_cleared(self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent) -> None:
        await learning.reactions_changed(self.app, event.message_id)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await guilds.set_presence(self.app, guild.id, True)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await guilds.set_presence(self.app, guild.id, False)


async def setup(client: Friendless) -> None:
    await client.add_cog(Events(client))
