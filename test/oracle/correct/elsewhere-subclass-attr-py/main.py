from base import Base
class Agent(Base):
    value = "claude-sonnet-4-6"
Agent().run()
