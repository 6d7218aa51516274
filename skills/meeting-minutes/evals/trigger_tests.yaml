skill: meeting-minutes
should_trigger_prompts:
  - prompt: 帮我把今天下午评审会的录音转写整理成纪要
  - prompt: 这是周一例会的笔记，总结一下定了哪些事
  - prompt: 从这段讨论记录里找出待办和负责人
    reason: 没有出现“纪要”二字，但要的正是纪要的内容
    confidence: high
should_not_trigger_prompts:
  - prompt: 合同金额 8600 元的大写怎么写
  - prompt: 明天上海会下雨吗
