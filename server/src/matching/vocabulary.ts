function listOf(words: string): string[] {
  return words.trim().split(/\s+/);
}

/** Grammar, politeness, and the formulas in which descriptions say when they apply. */
export const STOP_WORDS = listOf(`
  a about above actually after again all already also although always am an and another any anyone anything
  are aren around as at be because been before being below between both but by can cannot could couldn did
  didn do does doesn doing don done down during each eg either else especially etc even ever every few for
  from further had has have haven having he hello her here hers hey hi him his how however i ie if in
  including instead into is isn it its itself just kindly let ll maybe me might mine more most much must my
  myself no nor not now of off ok on once only onto or other others otherwise our ours out over own per please
  quite rather re really same shall she should shouldn so some someone something still such than thank thanks
  that the their theirs them then there these they this those though through to too under unless until up
  upon us ve very via was wasn we were what whatever when whenever where whether which while who whom whose
  why will with within without won would wouldn yes yet you your yours
  ask asked asking asks like mention mentioned mentions need needed needing needs said say saying says
  use used uses using want wanted wanting wants
`);

/** Common in requests and descriptions on any subject, so they say little even where few skills have them. */
export const WEAK_WORDS = listOf(`
  able activate add advanced allow apply approach assist assistant automatic automatically available base
  based basic best better call case certain change check come common complete comprehensive cover create
  current custom detail different easy effective efficient enable ensure example exist expert explain
  explicitly feature find first focus follow full general generate get give go good great guidance guide
  handle help helpful high idea implement include information invoke involve keep key kind know look lot main
  make manage many modern multiple new next offer one part pattern people perform phrase possible practice
  produce professional proper provide put quality question quick ready related relevant request require result
  return right run scenario see set several show simple skill specific specify start step suggest support sure
  system take task tell thing think three time tool toolkit topic trigger try two type understand user various
  way well work workflow write
`);

/** Alone, these name no subject. */
export const COMPOUND_PARTS = listOf(`
  anti auto co cross driven end friendly inter level long low meta multi non oriented pre real self semi single sub
`);

/** Done to anything, so a finding names them only where two skills share no other word. */
export const GENERAL_ACTIONS = listOf(`
  adjust analysis analyze assess build choose configure define delete determine develop edit enhance evaluate
  execute fix identify improve list maintain modify optimize prepare process read refine remove review select
  setup update validate verify
`);

/** Particles and pronouns. They separate words, so no character pair may span one. */
export const STOP_CHARACTERS = '的了吗呢吧啊呀么我你您他她它们这那和或及与是在把被很也就都请个些';

/** The Chinese counterparts of both English lists that are not already parted by `STOP_CHARACTERS`. */
export const CHINESE_STOP_WORDS = listOf(`
  适用于 使用 用户 需要 想要 可以 能够 应该 如何 怎么 怎样 为什么 什么 哪些 一个 一下 一些 帮我 帮忙 但是 如果 因为 所以 或者
  以及 还是 已经 没有 用于 通过 进行 包括 提到 询问 要求 时候 触发 技能 场景
`);

export const WEAK_CHINESE_WORDS = listOf(`
  生成 创建 支持 提供 帮助 工具 助手 专家 自动 管理 处理 相关 问题 方法 功能 内容 调用 激活 典型 信号 核心 关键 基于 根据
  指定 获取 操作 完整 快速 最佳 实践 指南 知道 觉得 感觉 现在 自己
  写 做 看 用 有 不 要 想 能 会 说 给 让 对 到 上 下 中 为 时 一 人 好 多 当 来 去 出
`);

/**
 * The stemmer never cuts into these beginnings. It would make one word of "news" and "new", or of
 * "organize", "organic" and "organ".
 */
export const DISTINCT_STEMS = listOf(`
  accessib animal applicab authoris authoriz authorit business communit container critical customer department
  engineer executive experience experiment extensive general generic generous importan integrity internal
  international marketing modal news objection objective organic organis organiz personali police political
  positive productiv production responsib responsiv several universal universit
`);

/** Spellings and abbreviations of one thing; the first of each line stands for the rest. */
export const SAME_WORDS = `
  python py
  dotnet .net c# csharp
  cpp c++
  typescript ts
  javascript js nodejs
  kubernetes k8s
  postgresql postgres
  database db
  markdown md
  repository repo
  configuration config
  documentation docs doc
  application app
  authentication auth
  specification spec
  environment env
  analysis analyze analyse analyses analyzer
  image picture photo img
  powerpoint pptx ppt
  excel xlsx xls
  yaml yml
  organize organise
  authorize authorise
`
  .trim()
  .split('\n')
  .map(listOf);

/** A request is about one of each line, so skills for different ones do not compete. */
export const ALTERNATIVES = `
  python java typescript javascript dotnet rust go golang kotlin swift ruby php cpp scala dart elixir r
  aws azure gcp
  android ios
  windows linux macos
  react vue angular svelte
  github gitlab bitbucket gitee
  mysql postgresql sqlite mongodb oracle
  pdf docx excel powerpoint
  create update delete
  import export
  upload download
  encode decode
  encrypt decrypt
  install uninstall
`
  .trim()
  .split('\n')
  .map(listOf);
