/**
 * Everyday words of work and software, one set of synonyms to a line, in English and Chinese. Two words of a
 * line match a little, which carries a request across a paraphrase or from one language to the other.
 * Chinese is read in pairs of characters, so a longer word is listed by its most telling pair.
 */
export const SYNONYMS = `
  delete remove erase purge cleanup 删除 移除 清理
  edit modify update revise rewrite 编辑 修改 更新 改写
  search find lookup discover locate 搜索 查找 检索 查询
  fetch retrieve download 下载 拉取
  list enumerate browse 列出 列表
  convert conversion transform 转换 转成 转为
  merge combine join 合并
  split divide 拆分 分割
  compare comparison versus vs diff difference 比较 对比
  summary summarize summarise recap digest tldr 总结 摘要 概括
  translate translation translator localize 翻译 译成
  review critique audit inspect 审查 评审 审核 审计
  verify validate validation 验证 校验
  evaluate assess assessment 评估 评价 判断
  analysis insight 分析
  test testing pytest 测试
  debug troubleshoot diagnose fix repair 调试 排查 诊断 修复
  error bug failure fail crash exception broken 错误 报错 失败 崩溃 异常
  performance slow fast faster speed latency bottleneck 性能 提速
  optimize improve tune enhance boost 优化 改进 提升 提高
  refactor simplify restructure 重构 简化
  migrate upgrade 迁移 升级
  install setup 安装
  configuration settings 配置 设置
  deploy release publish ship launch 部署 发布 上线
  monitor observability telemetry metrics 监控 指标
  log logging 日志
  security secure vulnerability exploit 安全 漏洞
  authentication login signin credential password 登录 认证 密码
  permission authorization role 权限 授权
  plan roadmap planning 计划 规划
  design architecture 设计 架构
  requirement specification prd 需求 规格
  documentation readme manual 文档
  code source 代码 源码
  commit 提交
  branch 分支
  repository codebase 仓库 码库
  dependency package library 依赖
  api endpoint 接口
  database sql 据库
  server backend 务器 后端
  frontend ui interface 前端 界面
  website site webpage web internet 网站 网页
  browser 览器
  link url 链接
  scrape crawl 抓取 爬虫
  file folder directory 文件 目录
  spreadsheet excel sheet csv table 表格
  presentation slides deck powerpoint 幻灯 演示
  chart graph plot visualize diagram 图表 视化
  image illustration drawing artwork 图片 图像 照片 插图 配图
  video movie film clip 视频 电影
  audio speech voice 音频 语音
  music song playlist album 音乐 歌曲
  transcribe transcript subtitle caption 转写 字幕
  article blog post essay 文章 博客
  paper literature academic scholarly research 论文 文献 学术 研究
  book novel 书籍 小说
  news headline 新闻 资讯
  report 报告 周报 日报
  note memo 笔记
  email mail inbox 邮件 邮箱
  message chat sms 消息 聊天 短信
  notify notification alert remind reminder 通知 提醒 告警
  calendar schedule agenda appointment 日历 日程
  meeting conference 会议 开会
  todo checklist 待办 任务
  learn study course lesson tutorial teach education 学习 课程 教程
  job career hire hiring recruit resume employment 招聘 求职 简历 职业
  company business enterprise startup 公司 企业 商业 创业
  customer client buyer 客户 顾客
  competitor competitive competition rival 竞品 竞争 对手
  marketing promote promotion campaign 营销 推广
  advertising advertisement ad ads 广告
  buy purchase shop shopping 购买 购物
  order 订单
  cancel cancellation revoke 取消 撤销
  price pricing cost fee expensive cheap 价格 定价 成本 费用
  discount coupon deal 折扣 优惠
  pay payment billing checkout 支付 付款
  refund reimburse 退款 报销
  invoice receipt 发票 账单
  income revenue salary wage earn profit 收入 工资 赚钱 利润
  finance financial money 财务 金融 理财
  invest investment investor stock portfolio 投资 股票 股价
  currency dollar euro yuan 货币 汇率
  legal law lawyer regulation 法律 法规
  travel trip vacation holiday itinerary tour 旅行 旅游 行程 出差
  flight airline airfare 航班 机票
  hotel accommodation lodging 酒店 住宿
  map directions navigation 地图 导航
  weather forecast temperature rain 天气 气温 下雨
  food recipe meal cook dish restaurant 菜谱 食谱 做饭 餐厅
  health medical clinical patient disease 健康 医疗 临床 疾病
  fitness workout exercise 健身 锻炼 运动
  house home apartment property rent 房子 房产 租房
  car vehicle 汽车 车辆
  game gaming 游戏
  calculate compute calculator math 计算 数学
  statistics statistical 统计
  predict prediction 预测
  decide decision choose choice select 决策 决定 选择
  recommend recommendation advice 推荐 建议
  emotion anxiety stress mood 情绪 焦虑 压力 心情 紧张
  fear afraid worry panic 害怕 担心 恐惧 恐慌
  anger angry 生气 愤怒
  hesitate dilemma unsure 犹豫 纠结
  habit routine 习惯
  goal objective milestone okr 目标
  priority prioritize triage 优先
  risk hazard danger 风险 危险
  cause reason 原因 根因
  brainstorm ideate inspiration 创意 灵感 点子
  strategy tactic 战略 策略
  team colleague coworker teammate 团队 同事
  employee staff hr 员工 人事
  boss supervisor leadership 老板 领导 上司
  child kid parent baby 孩子 儿童 家长
  student teacher school college 学生 老师 学校 大学
  quiz exam flashcard 考试 测验
  survey questionnaire poll 问卷 调研
  interview 面试 访谈
  feedback comment 反馈 评论
  complaint complain 投诉
  approve approval 审批 批准
  pto absence 请假 休假 年假 假期
  contract agreement 合同 协议
  tax vat 税务 报税
  insurance 保险
  loan mortgage debt lend borrow 贷款 房贷 借款
  budget spend expense 预算 开支 支出
  bank banking 银行
  crypto cryptocurrency bitcoin ethereum blockchain nft 块链 特币
  sell sale 销售 卖出
  subscribe subscription membership 订阅 会员
  churn retention retain 流失 留存
  grow growth 增长
  brand branding logo 品牌
  seo serp backlink 排名
  social twitter tweet instagram linkedin tiktok facebook 社交 微博
  delivery shipment parcel courier logistics 物流 快递 配送 发货
  inventory warehouse 库存
  reserve reservation 预订 预约
  gift 礼物 礼品
  fashion clothing clothes outfit wear 服装 衣服 穿搭
  sport football soccer basketball nba 体育 足球 篮球 比赛
  diet nutrition calorie 饮食 营养 热量
  drug medicine medication pharmaceutical 药物 药品
  gene genome genomic genetic dna 基因
  molecule molecular chemistry chemical 分子 化学
  astronomy planet telescope nasa 天文
  astrology horoscope zodiac 星座 运势
  politics government election parliament 政治 政府
  history historical 历史
  story fiction narrative tale 故事
  poem poetry verse 诗歌
  joke meme funny humor 笑话 搞笑
  podcast episode 播客
  grammar spelling proofread typo polish 语法 校对 润色
  draft compose 起草 撰写 草稿
  outline 大纲 提纲
  citation cite bibliography bibtex 引用
  template boilerplate scaffold skeleton 模板 手架
  extract parse 提取 解析
  classify classification categorize label tag 分类 标签
  detect recognize recognition identify 检测 识别
  compress zip shrink 压缩
  resize crop 裁剪 缩放
  screenshot 截图 截屏
  animation animate motion 动画
  color colour palette theme 颜色 配色
  font typography 字体
  layout css 布局 排版 样式
  mobile phone smartphone 手机
  accessibility a11y wcag 障碍
  send 发送
  save persist storage 保存 存储
  upload 上传
  export 导出
  import ingest 导入
  backup restore recover rollback 备份 恢复 回滚
  sync synchronize replicate 同步
  cache caching 缓存
  memory ram heap oom 内存
  concurrent parallel async thread 并发 并行 异步
  compile compiler 编译
  lint linter formatter 格式
  container docker dockerfile 容器 镜像
  cluster 集群
  network dns proxy firewall 网络
  terminal shell bash cli 终端 命令
  encrypt decrypt encryption cryptography 加密 解密
  privacy gdpr pii 隐私
  compliance compliant 合规
  incident outage downtime 故障 事故
  benchmark profiling profiler 基准
  train finetune 训练 微调
  llm gpt chatbot 大模
  prompt 示词
  embedding vector 向量
  dashboard kpi 看板 仪表
  data dataset 数据
  version 版本
`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));
