# Simplified Chinese, model-translated: no native speaker has checked it.
quoted: "“{text}”"
quoted_within: "‘{text}’"
question: 第 {number} 题
inner_question: 题目
solution: 第 {number} 题解答
lone_solution: 解答
part: "({number})"
hint: 提示
optional: "（选做）"
marks_one: "{count} 分"
marks: "{count} 分"
marks_shown: "[{marks}]"
total: 满分：{marks}
choose_one: 请选择一项。
choose_all: 请选出所有正确的选项。
choose_true_false: 请判断下列各项的正误。
"true": 正确
"false": 错误
key: 答案：
right_choice: "（正确）"
about_other_choices: 以上都 | 以上均 | 以上皆 | 以上全 | 以上选项 | 以上说法 | 以上答案 | 上述 | 其他选项 | 其余选项
figure: 图 {number}
table: 表 {number}
continued: "（续）"
elsewhere: "（此处未显示）"
in_guide: "《{guide}》中的{name}"
undefined: 无定义
"yes": 是
"no": 否
and: 和
more: 另外 {count} 项
likewise: 其余 {count} 项同理。
attached: 全部 {count} 行见附件 {file}。
omitted_rows: 竖排省略号代表 {count} 行。
omitted_columns: 横排省略号代表 {count} 列。
scatter_plot: "{count} 个样本的散点图，坐标轴为 {axes}。"
numbered_title: "{title}：{name}"
# Notes
equation: 式 {number}
equation_number: "({number})"
section: 第 {number} 节
chapter: 第 {number} 章
appendix: 附录 {number}
chapter_title: "{number}\u2002{title}"
references: 参考文献
task_done: 已完成
task_open: 未完成
proved: □
block_note: 注 {number}
block_info: 信息 {number}
block_abstract: 摘要 {number}
block_todo: 待办 {number}
block_seealso: 另见 {number}
block_quote: 引文 {number}
block_tip: 提示 {number}
block_success: 成功 {number}
block_important: 重要 {number}
block_warning: 警告 {number}
block_caution: 注意 {number}
block_danger: 危险 {number}
block_failure: 失败 {number}
block_bug: 缺陷 {number}
block_theorem: 定理 {number}
block_lemma: 引理 {number}
block_corollary: 推论 {number}
block_proposition: 命题 {number}
block_conjecture: 猜想 {number}
block_definition: 定义 {number}
block_example: 例 {number}
block_exercise: 练习 {number}
block_algorithm: 算法 {number}
block_remark: 注记 {number}
block_proof: 证明
block_details: 详情

# Pseudo-code
code_line: 第 {number} 行
code_require: 前提：
code_ensure: 结果：
code_input: 输入：
code_output: 输出：
code_if: if
code_then: then
code_else: else
code_else_if: else if
code_for: for
code_for_all: for all
code_for_each: for each
code_do: do
code_while: while
code_loop: loop
code_repeat: repeat
code_until: until
code_procedure: procedure
code_function: function
code_return: return
code_print: print
code_end_if: end if
code_end_for: end for
code_end_while: end while
code_end_loop: end loop
code_end_procedure: end procedure
code_end_function: end function
code_to: to
code_downto: downto
code_and: and
code_or: or
code_not: not
code_true: "true"
code_false: "false"
code_break: break
code_continue: continue

duration: 考试时间：{duration}
choose_of_all: 请从 {of} 道题中任选 {count} 道作答。
choose_of_optional: 请从 {of} 道选做题中任选 {count} 道，其余各题均须作答。
instructions: 注意事项
candidate_name: 姓名
candidate_number: 学号
grid_question: 题号
grid_marks: 分值
grid_score: 得分
grid_total: 总分
page_of: 第 {page} 页，共 {pages} 页
end: 试卷结束
scheme: 参考答案及评分标准
pdf_paper: 试卷（PDF）
pdf_scheme: 评分标准（PDF）
unpublished: 尚未发布，学生不可见。
home: 首页
course_contents: 课程目录
on_this_page: 本页内容
close: 关闭
permalink: 本节链接
copy: 复制
copied: 已复制
scroll: 左右滑动 →
schedule: 课程安排
schedule_date: 日期
schedule_guide: 主题
schedule_downloads: 下载
contents: 目录
skip: 跳到正文
guides: 讲义
previous: 上一篇
next: 下一篇
footnotes: 注释
back: 返回正文
pdf: PDF
pdf_solved: 含解答的 PDF
pdf_questions: 习题（PDF）
book: 完整课程（PDF）
held: 本篇仅含题目，不含解答。
held_until: 解答将于{date}发布。
questions_only: 仅含题目
solutions_from: "{date}起提供解答"
solutions_since: 解答已于{date}发布
published_on: "{date}之前学生不可见。"
staff_held: 解答暂不向学生公开。
staff_held_until: "{date}之前解答不向学生公开。"
staff: 教师版，含全部解答
preview: "{date} 的预览"
sheet_for: "{student} 的试题"
sheet_number: 版本 {student}
sheet_solutions: 解答
fold_all: 隐藏解答
unfold_all: 显示解答
practice: "练习版本 {number}（共 {count} 个）"
try_another: 再练一题
original: 返回原题
step_through: 逐步查看
whole_figure: 显示完整图
frame: 帧
frame_of: "第 {number} 帧，共 {count} 帧：{label}"
play: 播放
pause: 暂停
search: 搜索
search_found: 找到 {count} 节
search_none: 未找到结果。
try: 检查你的答案
answer: 答案
check: 检查
right: 正确
wrong: 不正确
wrong_choice: 不正确，请再试一次。
all_right: 全部正确。
right_so_far: 目前正确，还有空未填。
nothing_yet: 请先填写答案。
first_wrong: 第一处错误：{place}。
unreadable: 请在此处输入数字，如 0.25、−2 或 1/3：{place}。
close_mark: 接近：请多保留几位数字
followed: 按前面的错误推算是对的
unchecked: 未检查
in_question: "{place}（{question}）"
first_close: "接近：请多保留几位数字：{place}。"
some_followed: (✓) 表示按该错误推算是对的。
some_unchecked: 短横线表示改正后才会检查。
first_unchecked: "前面填写的数从此处起导向另一条路径：{place}。请多保留几位数字后再检查。"
ambiguous: "这可能表示两个不同的数。请去掉千位分隔符，或使用本页的小数点：{place}。"
no_percent: "请去掉 % 号：{place}。"
keep_digits: "计算时请保留 {count} 位有效数字，或输入分数。"
help_rule: 显示公式
help_numbers: 显示代入的数
help_value: 显示答案
help_for: "帮助：{place}"
help_key: "在空格中输入 ? 可获得帮助。"
clear: 清除
date_and_time: "{date} {time}"
quiz_name: "{name}，版本 {version}"
quiz_earlier: 本题前面的步骤（可能会用到，但无需提交）：
quiz_only: 本测验只需回答以下问题。
quiz_reference: 以下内容供参考，另行作答：
quiz_decimal: 整数请准确输入；其他数请用小数（不用分数）输入，至少保留 {digits} 位有效数字。
quiz_rounded: 整数请准确输入；其他数请用小数输入，四舍五入到 {digits} 位有效数字。
quiz_multiply: 请将答案乘以 {factor} 后输入，至少保留 {digits} 位有效数字。
quiz_multiplied: 测验要求输入的是答案乘以 {factor} 后的值。
quiz_letter: 选择题请输入选项字母。
