routing:
  - query: 支票金额 3500 元，大写是什么
    arguments: { amount: 3500 }
  - query: 把例会记录整理成会议纪要
    expect: meeting-minutes
run:
  - name: 有角有分
    input: { amount: 1680.32 }
    output: { code: 200, data: { total: '1,680.32', uppercase: 壹仟陆佰捌拾元叁角贰分 } }
  - name: 连续的零只写一个
    input: { amount: 100000007 }
    output: { data: { uppercase: 壹亿零柒元整 } }
  - name: 角位是零
    input: { amount: 16409.02 }
    output: { data: { uppercase: 壹万陆仟肆佰零玖元零贰分 } }
  - name: 合计没有浮点误差
    input: { amounts: [0.1, 0.2] }
    output: { data: { total: '0.30', uppercase: 叁角 } }
  - name: 三位小数
    input: { amount: 1.005 }
    output: { code: 1001 }
