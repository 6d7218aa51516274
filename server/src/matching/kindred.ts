/**
 * Everyday words of work and software, one notion to a line, in English and Chinese. Two words of a
 * line match a little, which carries a request across a paraphrase or from one language to the other.
 * Chinese is read in pairs of characters, so a longer word is listed by its most telling pair.
 */
export const KINDRED_WORDS = `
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
  travel trip vacation itinerary tour 旅行 旅游 行程 出差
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
  emotion anxiety stress mood 情绪 焦虑 压力
`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));
