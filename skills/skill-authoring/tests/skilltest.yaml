routing:
  - query: Create a new skill that fills in our expense forms
  - query: Why does my skill never trigger?
  - query: Claude Code does not load this SKILL.md, what is wrong with it?
  - query: Improve the description of the invoice skill
  - query: Add routing tests for the skills in this repository
  - query: 帮我新建一个整理发票的技能
  - query: 检查一下这个技能为什么没有被加载
  - query: Write a commit message for the staged changes
    expect: other
  - query: Check this CSV for empty columns
    expect: other
  - query: Which skills should I list on my résumé?
    expect: other
