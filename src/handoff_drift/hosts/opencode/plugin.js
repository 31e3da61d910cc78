// Written by `drift install opencode`, which overwrites any change. `drift uninstall opencode` removes it.
// It relays OpenCode's events to `drift hook opencode`, and carries out the answers.
import { execFileSync } from "node:child_process"

const DRIFT = ["drift"]

// `opencode run` exits as soon as the agent stops: it shows no toast, and takes no further prompt.
const headless = process.argv.includes("run")

// It blocks, or `opencode run` would exit before the turn is checked.
const callDrift = (payload) => {
  const [program, ...options] = DRIFT
  const call = { input: JSON.stringify(payload), stdio: "pipe", timeout: 30_000, windowsHide: true }
  try {
    return JSON.parse(execFileSync(program, [...options, "hook", "opencode"], call)) ?? {}
  } catch {
    // A drift that is missing, slow or broken stops nothing.
    return {}
  }
}

const orNothing = (request) => request.then(({ data }) => data).catch(() => undefined)

export const Drift = async ({ client, directory }) => {
  // By session: its parent's id, and how its running turn was started.
  const parents = new Map()
  const turns = new Map()

  const rootOf = async (id) => {
    if (!parents.has(id)) parents.set(id, (await orNothing(client.session.get({ path: { id } })))?.parentID)
    return parents.get(id) ? rootOf(parents.get(id)) : id
  }

  const relay = async (event, sessionID, fields) => {
    const answer = callDrift({ event, directory, headless, sessionID, rootID: await rootOf(sessionID), ...fields })
    if (answer.user && headless) console.error(answer.user)
    else if (answer.user) orNothing(client.tui.showToast({ body: { message: answer.user, variant: "info" } }))
    return answer
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const sentBack = parts.every((part) => part.synthetic)
      turns.set(sessionID, { agent: message.agent, model: message.model, sentBack })
      const texts = parts.filter((part) => part.type === "text")
      const { context } = await relay("chat.message", sessionID, { messageID: message.id, parts: texts })
      if (!context) return
      const id = `${parts.at(-1).id}d`
      parts.push({ id, sessionID, messageID: message.id, type: "text", text: context, synthetic: true })
    },

    "tool.execute.before": async ({ sessionID, tool, callID }, { args }) => {
      const { refusal, instead } = await relay("tool.execute.before", sessionID, { tool, callID, args })
      if (refusal) throw new Error(refusal)
      if (instead) args.command = instead
    },

    "tool.execute.after": async ({ sessionID, tool, callID, args }, result) => {
      // An MCP tool's result has no `output` to add to.
      if (typeof result?.output !== "string") return
      const { context } = await relay("tool.execute.after", sessionID, { tool, callID, args })
      if (context) result.output += `\n\n${context}`
    },

    "experimental.session.compacting": async ({ sessionID }, summariser) => {
      const { context } = await relay("experimental.session.compacting", sessionID, {})
      if (context) summariser.context.push(context)
    },

    // What is added to a summary is in the very next request, and is saved with the session.
    "experimental.text.complete": async ({ sessionID, messageID }, part) => {
      const message = await orNothing(client.session.message({ path: { id: sessionID, messageID } }))
      const event = message?.info.summary === true ? "session.compacted" : "experimental.text.complete"
      const { context } = await relay(event, sessionID, { messageID, text: part.text })
      if (context) part.text += `\n\n${context}`
    },

    event: async ({ event: { type, properties } }) => {
      if (type !== "session.idle" && type !== "session.error") return
      const turn = turns.get(properties.sessionID)
      turns.delete(properties.sessionID)
      // After an interruption or an error, the agent is not sent back.
      if (!turn || type === "session.error") return
      const { refusal } = await relay(type, properties.sessionID, { sentBack: turn.sentBack })
      if (!refusal) return
      const body = { agent: turn.agent, model: turn.model, parts: [{ type: "text", text: refusal, synthetic: true }] }
      await orNothing(client.session.prompt({ path: { id: properties.sessionID }, body }))
    },
  }
}
